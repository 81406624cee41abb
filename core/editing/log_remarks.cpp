#include "editing/log_remarks.h"

#include "editing/import_fields.h"

namespace dltl::core {

LogRemarks remarksOnLog(const ImportReport& report, const LogOverview& overview,
                        const Workspace& workspace) {
    using Lead = Oddity::Lead;
    std::vector<Oddity> oddities;
    std::vector<TextCells> rows;
    for (const ImportReport::Finding& finding : report.findings) {
        if (finding.message.severity == Severity::Note && !finding.isLoss())
            continue;
        oddities.push_back({.lead = Lead::Import});
        rows.push_back({{.text = inWordsOfFields(finding.message),
                         .icon = iconNameOf(finding.message.severity)},
                        {"Show", TextCell::Link}});
    }
    for (const Oddity& oddity : overview.oddities) {
        if ((oddity.lead == Lead::Closing && !workspace.activities.closing.empty()) ||
            (oddity.lead == Lead::Hours && !workspace.calendar.workingHours.empty()) ||
            (oddity.lead == Lead::Amount && !workspace.amountColumn.empty()))
            continue;
        oddities.push_back(oddity);
        const char* tip =
            oddity.lead == Lead::Closing
                ? "Use these as the closing activities. A case without one is then still open, "
                  "and what it owes is pending until a time limit passes."
                : "";
        const char* link = oddity.lead == Lead::Closing ? "Use as closing"
                           : oddity.lead == Lead::Hours ? "Use as hours"
                           : oddity.names.empty()       ? "Show"
                                                        : "Use";
        rows.push_back({{oddity.text, TextCell::Plain, tip}, {link, TextCell::Link, tip}});
    }
    return {tableOfRows({{"Remark"}, {""}}, std::move(rows)), std::move(oddities)};
}

} // namespace dltl::core
