#include "audit.h"

#include "base/input_file.h"
#include "base/ranges.h"
#include "findings/findings_file.h"
#include "findings/review_import.h"
#include "findings/summaries.h"
#include "report/html_report.h"

namespace dltl::console {
namespace {

void note(Presenter& presenter, std::string message) {
    presenter.show(core::Diagnostic{core::Severity::Note, std::move(message)});
}

void addReviews(const core::Register& findings, const AuditArguments& audit,
                core::ReviewStore& store, Presenter& presenter) {
    if (!audit.reviewsFile.empty()) {
        const auto [taken, absent, conflicts] =
            importReviews(audit.reviewsFile, findings, store, audit.reviewer);
        for (const core::Diagnostic& conflict : conflicts)
            presenter.show(conflict);
        note(presenter,
             core::concat(
                 "took in ", core::counted(taken, "review"),
                 absent > 0 ? core::concat(" (", absent, " of findings that this run lacks)") : "",
                 conflicts.empty() ? "" : ", with " + core::counted(conflicts.size(), "conflict")));
    }
    if (audit.status)
        reviewFindings(audit.reviewed, *audit.status, audit.comment, audit.reviewer, findings,
                       store);
}

void writeFiles(const core::Register& findings, const Arguments& arguments,
                const std::vector<core::Grid>& summaries, Presenter& presenter) {
    const AuditArguments& audit = arguments.audit;
    const core::ExistingFile existing =
        arguments.session.isSafe ? core::ExistingFile::Refuse : core::ExistingFile::Replace;
    const core::FindingList wanted =
        audit.keepsOnlyNew ? newFindingsOf(findings) : core::FindingList{findings};
    const core::FindingList list = audit.sample ? sampleOf(wanted, *audit.sample) : wanted;
    for (const std::string& path : audit.findingsFiles) {
        writeFindings(list, path, existing, summaries);
        note(presenter, core::concat("saved ", core::counted(list.size(), "row"), " in ", path,
                                     list.description.empty() ? "" : ": ", list.description));
    }
    if (!arguments.reportFile.empty())
        core::writeFile(arguments.reportFile, htmlOf(core::Report(findings)),
                        {findings.log().files(), existing});
}

} // namespace

std::string storeOf(const Arguments& arguments) {
    const std::string& owner =
        arguments.workspaceFile.empty() ? arguments.rulesFile : arguments.workspaceFile;
    return owner.empty() ? "" : core::storeBeside(owner);
}

bool needsFindings(const Arguments& arguments) {
    return arguments.audit.asksForFindings || !arguments.reportFile.empty() ||
           (arguments.failsOnViolation && core::isFile(storeOf(arguments)));
}

bool finishAudit(core::Register& findings, const Arguments& arguments, Presenter& presenter) {
    const AuditArguments& audit = arguments.audit;
    core::ReviewStore store(storeOf(arguments), findings.log().files());
    addReviews(findings, audit, store, presenter);
    store.inform(findings);
    if (!audit.baseline.empty())
        compareWithBaseline(findings, audit.baseline);
    if (audit.asksForFindings || arguments.failsOnViolation)
        note(presenter, headlineOf(findings));

    std::vector<core::Grid> summaries;
    for (const std::string& name : audit.summaries) {
        presenter.show(summaries.emplace_back(summaryBy(name, findings)));
        if (name == "rule") // A workbook has that anyway.
            summaries.pop_back();
    }
    if (audit.listsDue)
        presenter.show(dueNext(findings));
    if (audit.listsChanges)
        presenter.show(changesOf(findings, true));
    if (audit.listsTrend)
        presenter.show(trendOf(findings));
    if (!audit.reviewed.empty())
        presenter.show(historyOf(audit.reviewed, findings));
    writeFiles(findings, arguments, summaries, presenter);

    const core::FindingCounts counts = findings.counts();
    // Last, so that what is new stays so if a file could not be written.
    if (audit.savesRun && !audit.baseline.empty())
        store.inform(findings);
    if (audit.savesRun)
        store.saveRun(findings);
    return counts.newOnes + (audit.keepsOnlyNew ? 0 : counts.stillOpen) > 0;
}

} // namespace dltl::console
