#include "views/exports.h"

#include "base/output_files.h"
#include "base/text.h"
#include "findings/findings_file.h"
#include "log/export/export.h"

namespace dltl::core {
namespace {

std::string uncheckedCaveat(const FindingsSnapshot& findings) {
    const std::size_t count = findings.uncheckedCount;
    return count == 0 ? "" : concat("It has no result for ", counted(count, "rule"), '.');
}

} // namespace

std::string saveFindings(const FindingsSnapshot& findings, const FindingQuery& query,
                         const std::string& path, Evaluator& evaluator, Job& job) {
    const Register all = findings.copyFor(evaluator, job);
    refuseToOverwrite(all.log(), path);
    writeFindings(listOf(selectFindings(all, findings.log->profile, query, job), query, all), path);
    return uncheckedCaveat(findings);
}

std::string saveReport(const FindingsSnapshot& findings, const std::vector<CheckedRule>& rows,
                       const std::string& path,
                       const std::function<std::string(const Report&)>& render,
                       Evaluator& evaluator, Job& job) {
    Register all = findings.copyFor(evaluator, job);
    refuseToOverwrite(all.log(), path);
    for (const CheckedRule& each : rows)
        if (each.rule.id.empty() && each.result->analysis->log.get() == &all.log())
            all.add(each);
    writeFile(path, render(Report(all)), {all.log().files()});
    return uncheckedCaveat(findings);
}

std::string saveRules(const Workspace& workspace, const std::string& path) {
    if (!isRulesFile(path))
        throw Failure("nothing was saved, because the name of a rules file must end in .rules");
    writeFile(path, rulesFileText(rulesFileOf(workspace)));
    return workspace.scope.empty() ? "" : "A rules file does not hold the filters.";
}

std::vector<Diagnostic> saveTraces(const TraceListing& listing, const OpenLogPtr& ownLog,
                                   const std::string& path, Job& job) {
    if (ownLog)
        refuseToOverwrite(*ownLog->events, path);
    return exportLog(listing.events(), listing.list.traces, path, job);
}

} // namespace dltl::core
