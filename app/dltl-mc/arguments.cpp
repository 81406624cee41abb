#include "arguments.h"

#include "base/input_file.h"
#include "base/limits.h"
#include "base/text.h"
#include "common/log_flags.h"
#include "common/program.h"
#include "rules/holidays_file.h"
#include "table/database/database_url.h"

#include <QRegularExpression>

namespace dltl::console {
namespace {

using core::concat;
using core::Failure;

QList<QCommandLineOption> options() {
    const QList<QCommandLineOption> own = {
        {"log-file",
         "The log: XES, CSV, Excel, Parquet, SQLite, OCEL, .mod, Synthea's output, or the URL of a "
         "database. Repeat it to read several tables as one log.",
         "LOG"},
        {"model",
         "Instead of a log, check all runs of a Petri net (.pnml), a Synthea module (.json), a "
         "state space (.hoa) or a log's process map.",
         "FILE"},
        {"max-states",
         QString("A search of a model is undecided past this many states; the default is %1.")
             .arg(core::limits::searchedStates),
         "N"},
        {"workspace", "Check the rules of this .dltlw file, on its log or on the one given.",
         "FILE"},
        {"append",
         "Add this export to the workspace's log, and save the workspace; may be repeated.", "LOG"},
        {"connect", "Let the workspace connect to the database server that it names."},
        {"forget-options", "Read the log without the workspace's import options."},
        {"rules", "Check each rule of this rules file (.rules) or Declare model (.decl).", "FILE"},
        {"suggest", "Check nothing, but print a rules file of what the log nearly always obeys."},
        {"scope", "Check only the traces that satisfy this formula.", "TEXT"},
        {"closed-after",
         "A case with this activity is closed, and any other may yet go on; may be repeated.",
         "NAME"},
        {"working-hours", "Such as 'Monday to Friday 08:00 to 17:00'; may be repeated.", "TEXT"},
        {"holidays",
         "Dates such as 2025-12-25, parted by commas, or a file of them; may be repeated.",
         "DATES"},
        {"known-activity", "This is no misspelling, though the log lacks it; may be repeated.",
         "NAME"},
        {"report", "At the end, save a report on all that was checked.", "FILE.html"},
        {"show-column",
         "Let the findings and the report show this column, though no rule reads it; may be "
         "repeated.",
         "COLUMN"},
        {"formula", "A sentence, formula or command to run; may be repeated.", "TEXT"},
        {"formula-file", "Statements to run, instead of those on standard input.", "FILE"},
        {"init-file", "Statements to run first, one a line.", "FILE"},
        {"interactive", "Show the loading time and a prompt (the default)."},
        {"no-interactive", "Show neither."},
        {"multi-line", "Statements end with $ and may span lines."},
        {"format", "What standard output holds: text (the default), json or csv.", "FORMAT"},
        {"output-dir", "Where _WRITE saves, instead of beside the log.", "DIR"},
        {"engine", "fast (the default), or naive for a second opinion.", "NAME"},
        {"threads", "How many threads to use; the default is one per core.", "N"},
        {"strict", "Exit with 3 if any statement failed."},
        {"fail-on-violation", "Exit with 4 if a trace fails, is unknown, or a run violates a "
                              "formula, and 3 if a rule has no result."},
        {"safe", "Refuse @ lines, anything that would run Python, and to replace a file."},
    };
    return own + auditFlags() + propositionFlags() + importFlags();
}

/// Respells SemanticDLTL's older `key=value` as an option.
QStringList modernised(const QString& argument) {
    const QString key = argument.section('=', 0, 0);
    const QString value = argument.section('=', 1);
    if (argument.contains('=')) {
        if (QStringList{"log-file", "init-file", "formula-file", "propositions"}.contains(key))
            return {"--" + argument};
        const bool isTrue = QStringList{"true", "yes", "1"}.contains(value, Qt::CaseInsensitive);
        const bool isFalse = QStringList{"false", "no", "0"}.contains(value, Qt::CaseInsensitive);
        if (key == "interactive" && (isTrue || isFalse))
            return {isTrue ? "--interactive" : "--no-interactive"};
        if (key == "multi-line" && (isTrue || isFalse))
            return isTrue ? QStringList{"--multi-line"} : QStringList{};
    }
    const bool isSecret = core::isUrlWithPassword(argument.toStdString()) ||
                          core::isUrlWithPassword(value.toStdString());
    throw Failure(concat("unexpected argument ",
                         isSecret ? "with a password" : core::cited(argument.toStdString()),
                         argument.contains('=') ? "" : "; the log is given as --log-file LOG"));
}

/// SemanticDLTL takes any unambiguous start of its own options, such as `--log`.
QString unabbreviated(const QString& argument) {
    const QString typed = argument.section('=', 0, 0);
    QStringList matches;
    for (const char* option :
         {"--log-file", "--init-file", "--formula-file", "--propositions", "--interactive",
          "--no-interactive", "--multi-line", "--version", "--help"})
        if (QLatin1String(option).startsWith(typed))
            matches += option;
    return matches.size() == 1 && typed != "--formula" ? matches[0] + argument.sliced(typed.size())
                                                       : argument;
}

/// The place of the option's value among `choices`; the first is the default.
qsizetype choiceOf(const QCommandLineParser& parser, const QString& option,
                   const QStringList& choices) {
    const qsizetype index = parser.isSet(option) ? choices.indexOf(parser.value(option)) : 0;
    if (index < 0)
        throw Failure(QStringLiteral("--%1 takes one of %2, not '%3'")
                          .arg(option, choices.join(", "), parser.value(option))
                          .toStdString());
    return index;
}

int threadsOf(const QCommandLineParser& parser) {
    const int threads = parser.value("threads").toInt();
    if (parser.isSet("threads") && (threads < 1 || threads > core::limits::threads))
        throw Failure(concat("--threads takes a number from 1 to ", core::limits::threads));
    return threads;
}

} // namespace

void refuseWhatNeedsLog(const Arguments& arguments) {
    for (const auto& [isGiven, flag] :
         {std::pair{!arguments.reportFile.empty(), "--report"},
          {arguments.suggests, "--suggest"},
          {!arguments.scope.empty(), "--scope"},
          {arguments.audit.asksForFindings, "a list of findings"},
          {!arguments.audit.period.empty(), "--period"},
          {!arguments.propositionsFile.empty(), "--propositions"},
          {!arguments.graph.empty(), "a graph"},
          {arguments.engine.engine == core::EngineKind::Naive, "--engine naive"},
          {arguments.format == Format::Csv, "--format csv"}})
        if (isGiven)
            throw Failure(concat(flag, " needs a log, and does not go with a model"));
}

void describeConsole(QCommandLineParser& parser) {
    parser.setApplicationDescription("Checks the traces of an event log, or the runs of a model, "
                                     "against rules in English or in DLTL.");
    parser.addOptions(options());
}

QStringList respelled(QStringList commandLine) {
    std::ranges::transform(commandLine, commandLine.begin(), unabbreviated);
    // Only a parser can tell `key=value` from a flag's value. It fails on --help and --version.
    QCommandLineParser parser;
    parser.addOptions(options());
    QStringList start = commandLine.first(1);
    if (parser.parse(commandLine))
        for (const QString& argument : parser.positionalArguments())
            start += modernised(argument);
    return start + commandLine.sliced(1);
}

Arguments argumentsOf(const QCommandLineParser& parser) {
    const auto text = [&](const QString& option) { return onlyValueOf(parser, option); };
    core::ImportOptions import = importOptionsOf(parser);
    Arguments arguments{{logFileOf(parser, import), text("propositions"), text("workspace"),
                         text("rules"), text("scope"), core::takePasswordFrom(text("model")),
                         text("amount")},
                        text("init-file"),
                        text("formula-file"),
                        text("report")};
    if (!arguments.reportFile.empty() &&
        !parser.value("report").contains(
            QRegularExpression("\\.html?$", QRegularExpression::CaseInsensitiveOption)))
        throw Failure("--report takes a name that ends with .html; the workbench saves PDF too");
    if (arguments.logFile.empty() && arguments.workspaceFile.empty() && arguments.modelFile.empty())
        throw Failure("no log was given: use --log-file LOG, --workspace FILE or --model FILE");
    if (parser.isSet("model"))
        refuseAny(parser, {"log-file"}, " does not go with --model");
    if (parser.isSet("log-file"))
        refuseAny(parser, {"max-states"}, " is for a model, and does not go with --log-file");
    if (parser.isSet("max-states"))
        arguments.mostStates = wholeNumberOf(parser, "max-states", 1);
    if (arguments.mostStates > core::limits::mostSearchedStates)
        throw Failure("the limit of --max-states is " +
                      core::grouped(core::limits::mostSearchedStates));
    arguments.formulas = valuesOf(parser, "formula");
    arguments.graph = graphFilesOf(parser);
    arguments.import = std::move(import);
    arguments.engine.engine =
        static_cast<core::EngineKind>(choiceOf(parser, "engine", {"fast", "naive"}));
    arguments.engine.threads = threadsOf(parser);
    arguments.session.outputDirectory = text("output-dir");
    arguments.session.isSafe = parser.isSet("safe");
    arguments.format = static_cast<Format>(choiceOf(parser, "format", {"text", "json", "csv"}));
    arguments.audit = auditArgumentsOf(parser);
    if (arguments.format != Format::Text || !arguments.reportFile.empty() ||
        arguments.audit.asksForFindings)
        arguments.session.detail = core::Detail::Triggers;
    arguments.appended = filledValuesOf(parser, "append");
    if (arguments.workspaceFile.empty())
        refuseAny(parser, {"append"},
                  " needs --workspace; without one, repeat --log-file and add --merge-overlap");
    if (parser.isSet("append"))
        refuseAny(parser, {"log-file", "model", "forget-options", "safe"},
                  " does not go with --append");
    arguments.shownColumns = valuesOf(parser, "show-column");
    arguments.activities = {valuesOf(parser, "known-activity"), valuesOf(parser, "closed-after")};
    arguments.calendar.workingHours = filledValuesOf(parser, "working-hours");
    for (const std::string& dates : filledValuesOf(parser, "holidays")) {
        core::Job job;
        std::ranges::move(core::isFile(dates) ? core::readHolidays(dates, job) : std::vector{dates},
                          std::back_inserter(arguments.calendar.holidays));
    }
    core::calendarOf(arguments.calendar);
    arguments.mayConnect = parser.isSet("connect");
    arguments.forgetsOptions = parser.isSet("forget-options");
    const QStringList given = parser.optionNames();
    arguments.isInteractive =
        given.lastIndexOf("interactive") >= given.lastIndexOf("no-interactive");
    arguments.suggests = parser.isSet("suggest");
    if (arguments.suggests) {
        refuseAny(parser,
                  {"formula", "formula-file", "init-file", "report", "fail-on-violation", "period",
                   "append"},
                  " does not go with --suggest");
        if (arguments.audit.asksForFindings || arguments.format == Format::Csv)
            throw Failure("--suggest prints a rules file or JSON; for findings or CSV, check that "
                          "file with --rules");
    }
    arguments.isMultiLine = parser.isSet("multi-line");
    arguments.isStrict = parser.isSet("strict");
    arguments.failsOnViolation = parser.isSet("fail-on-violation");
    if (parser.isSet("model"))
        refuseWhatNeedsLog(arguments);
    return arguments;
}

} // namespace dltl::console
