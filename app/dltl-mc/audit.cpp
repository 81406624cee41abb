#include "audit.h"

#include "base/input_file.h"

#include "findings/audit.h"
#include "findings/findings_file.h"
#include "findings/summaries.h"
#include "report/html_report.h"

namespace dltl::console {
namespace {

void note(Presenter& presenter, std::string message) {
    presenter.show(core::Diagnostic{core::Severity::Note, std::move(message)});
}

void addReviews(core::Audit& records, const AuditArguments& audit, Presenter& presenter) {
    if (!audit.reviewsFile.empty()) {
        const core::ReviewImport done = records.importReviews(audit.reviewsFile, audit.reviewer);
        for (const core::Diagnostic& conflict : done.conflicts)
            presenter.show(conflict);
        note(presenter, done.summary());
    }
    if (audit.status)
        records.review({audit.reviewed, audit.status, audit.comment, audit.reviewer});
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
    core::Audit records(findings, storeOf(arguments), audit.baseline);
    addReviews(records, audit, presenter);
    records.applyReviews();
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

    const bool hasViolation = records.hasViolation(audit.keepsOnlyNew);
    if (audit.savesRun)
        records.saveRun();
    return hasViolation;
}

} // namespace dltl::console
