#include "audit_flags.h"

#include "analysis/period.h"
#include "common/log_flags.h"
#include "common/program.h"
#include "findings/findings_file.h"

namespace dltl::console {

QList<QCommandLineOption> auditFlags() {
    return {
        {"findings", "Save a row for each finding, as .csv, .xlsx or .jsonl; may be repeated.",
         "FILE"},
        {"amount", "The column with the money at stake in a finding.", "COLUMN"},
        {"period", "Count only the triggers of these days, such as 2024-01-01..2024-03-31.",
         "FROM..TO"},
        {"summary-by",
         "Count the findings by rule, day, week, month, quarter, year or a column; may be "
         "repeated.",
         "NAME"},
        {"due", "List the pending findings, the soonest first."},
        {"import-reviews", "Take in the statuses and comments of this findings file.", "FILE"},
        {"review", "Show this finding's reviews, or with --status add one; may be repeated.", "ID"},
        {"status", "For --review: open, confirmed, accepted or resolved.", "STATUS"},
        {"comment", "For --review.", "TEXT"},
        {"reviewer", "Who made the reviews, if they do not say; the default is your login.",
         "NAME"},
        {"save-run",
         "Record this run beside the workspace or rules file, for the next to compare with."},
        {"baseline", "Compare with this findings file, and not with the last saved run.", "FILE"},
        {"only-new", "Leave the known findings out of --findings and --fail-on-violation."},
        {"changes", "List which findings are new, still open and gone."},
        {"trend", "List each rule's outcomes over the saved runs."},
        {"sample", "Let --findings hold only so many exceptions, drawn at random.", "N"},
        {"sample-passed", "Draw cases that passed, and not exceptions."},
        {"weighted", "Draw in proportion to the amount."},
        {"seed", "Another seed gives another sample; the default is 1.", "N"},
        {"pseudonyms", "Show steady pseudonyms in place of people's names."},
    };
}

AuditArguments auditArgumentsOf(const QCommandLineParser& parser) {
    const auto text = [&](const QString& option) { return onlyValueOf(parser, option); };
    const auto needs = [&](const QStringList& options, const QStringList& others) {
        if (std::ranges::none_of(others, [&](const QString& it) { return parser.isSet(it); }))
            refuseAny(parser, options, qPrintable(" needs --" + others.join(" or --")));
    };
    needs({"import-reviews", "review", "save-run", "trend"}, {"workspace", "rules"});
    needs({"only-new", "changes"}, {"workspace", "rules", "baseline"});
    needs({"status"}, {"review"});
    needs({"comment"}, {"status"});
    needs({"reviewer"}, {"status", "import-reviews"});
    needs({"sample"}, {"findings"});
    needs({"sample-passed", "weighted", "seed"}, {"sample"});
    needs({"show-column"}, {"report", "findings"});

    AuditArguments arguments{filledValuesOf(parser, "findings"), text("import-reviews"),
                             text("baseline")};
    for (const QCommandLineOption& option : auditFlags()) {
        const QString name = option.names()[0];
        if (parser.isSet("model"))
            refuseAny(parser, {name}, " needs a log, and does not go with a model");
        arguments.asksForFindings =
            arguments.asksForFindings ||
            (parser.isSet(name) && name != "period" && name != "pseudonyms");
    }
    for (const std::string& path : arguments.findingsFiles)
        core::findingsFormatOf(path);
    for (const std::string& id : valuesOf(parser, "review")) {
        if (!core::parseFindingId(id))
            throw core::Failure("--review takes the id of a finding, not " + core::cited(id));
        arguments.reviewed.push_back(core::parseFindingId(id).value_or(0));
    }
    if (parser.isSet("status"))
        arguments.status = core::reviewStatusNamed(text("status"));
    if (parser.isSet("comment"))
        arguments.comment = core::plainComment(parser.value("comment").toStdString());
    arguments.reviewer = parser.isSet("reviewer") ? text("reviewer") : core::usualReviewer();
    arguments.summaries = filledValuesOf(parser, "summary-by");
    if (parser.isSet("sample"))
        arguments.sample = {wholeNumberOf(parser, "sample", 1),
                            parser.isSet("seed") ? wholeNumberOf(parser, "seed", 0) : 1,
                            parser.isSet("sample-passed"), parser.isSet("weighted")};
    if (parser.isSet("period"))
        arguments.period = core::parsePeriod(text("period"));
    arguments.savesRun = parser.isSet("save-run");
    arguments.keepsOnlyNew = parser.isSet("only-new");
    arguments.listsDue = parser.isSet("due");
    arguments.listsChanges = parser.isSet("changes");
    arguments.listsTrend = parser.isSet("trend");
    arguments.usesPseudonyms = parser.isSet("pseudonyms");
    return arguments;
}

} // namespace dltl::console
