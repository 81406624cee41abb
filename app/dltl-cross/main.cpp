#include "common/formula_flags.h"
#include "common/log_flags.h"
#include "common/program.h"
#include "cross_check.h"

#include <QDir>

#include <cmath>
#include <csignal>

namespace {

using namespace dltl;
using namespace dltl::core;

/// The tools do not hear the terminal, so it is for us to end them.
Job job;

void cancelOnSignals() {
    const auto cancel = [](int) { job.cancel(); };
    std::signal(SIGINT, cancel);
    std::signal(SIGTERM, cancel);
#ifndef _WIN32
    std::signal(SIGHUP, cancel);
    std::signal(SIGPIPE, cancel);
#endif
}

void describeCrossCheck(QCommandLineParser& parser) {
    parser.setApplicationDescription(
        qt("Runs checkers on the same formulas, and compares their verdicts trace by trace.\n\n" +
           placeholdersHelp() +
           "\nExit codes: 0 no problem, 1 a problem with a tool, 2 bad usage or input."));
    parser.addPositionalArgument("tools", "A command or a shorthand for each checker.", "TOOL...");
    parser.addOption(
        {"log-file", "The log: .xes, .csv, .tsv, .xlsx or .mod, also gzipped or in a zip.", "LOG"});
    parser.addOptions(formulaFlags());
    parser.addOptions(
        {{"reference", "Add the built-in naive evaluator as a tool."},
         {"negated", "Also check that the negation gives the opposite verdicts."},
         {"csv", "A row for each formula and tool: --csv=FILE, or --csv alone for standard output.",
          "FILE"},
         {"omit-missing", "Give no row to a run without verdicts."},
         {{"T", "timeout"}, "End a tool, with its children, after this long.", "SECONDS"},
         {"fail-on-timeout", "Count a timeout as an error."},
         {"stop-on-error", "Stop after the first formula with an error."},
         {"save-bogus", "Save the formulas that have errors.", "FILE"},
         {"grind", "Save them shrunk, each with a shrunk log beside this file.", "FILE"},
         {{"no-check", "no-checks"}, "Only run the tools, and compare nothing."},
         {"verbose", "Show each formula and command."},
         {"list-shorthands", "Show the tools that need no placeholders."}});
    parser.addOptions(propositionFlags() + importFlags());
}

std::vector<Tool> toolsOf(const QCommandLineParser& parser) {
    std::vector<Tool> tools;
    for (const QString& text : parser.positionalArguments())
        tools.push_back(
            parseTool(text.toStdString(), QCoreApplication::applicationDirPath().toStdString()));
    if (parser.isSet("reference"))
        tools.push_back(referenceTool());
    if (tools.empty())
        throw Failure("no tool was given; name some, such as dltl-mc, or add --reference");
    for (auto tool = tools.begin(); tool != tools.end(); ++tool)
        if (std::ranges::count(tools.begin(), tool, tool->name, &Tool::name) > 0)
            tool->name += concat(" #", tool - tools.begin() + 1);
    return tools;
}

double timeLimitOf(const QCommandLineParser& parser) {
    const double seconds = parser.value("timeout").toDouble();
    if (parser.isSet("timeout") && !(seconds > 0 && std::isfinite(seconds)))
        throw Failure("--timeout takes a number of seconds above 0");
    return seconds;
}

/// Each output replaces its file, also with nothing.
void refuseSharedFiles(const QCommandLineParser& parser) {
    const auto placeOf = [](const QString& path) {
        const QFileInfo file(path);
        return file.exists() ? file.canonicalFilePath() : QDir::cleanPath(file.absoluteFilePath());
    };
    std::map<QString, const char*> owners;
    for (const char* input : {"file", "propositions", "graph", "ontology"})
        for (const QString& path : parser.values(input))
            if (path != "-")
                owners[placeOf(path)] = input;
    for (const char* output : {"csv", "save-bogus", "grind"})
        for (const QString& path : parser.values(output))
            if (const auto [owner, isFree] = owners.emplace(placeOf(path), output); !isFree)
                throw Failure(
                    concat("--", output, " would overwrite the file of --", owner->second));
    if (parser.value("grind") == "-")
        throw Failure("--grind needs a file, since it saves logs beside it");
}

cross::Arguments argumentsOf(const QCommandLineParser& parser) {
    cross::Arguments arguments{.logFile = onlyValueOf(parser, "log-file"),
                               .tools = toolsOf(parser),
                               .run = {importOptionsOf(parser), onlyValueOf(parser, "propositions"),
                                       graphFilesOf(parser), timeLimitOf(parser)},
                               .trial = {parser.isSet("negated"), !parser.isSet("no-check"),
                                         parser.isSet("fail-on-timeout")},
                               .csvFile = onlyValueOf(parser, "csv"),
                               .bogusFile = onlyValueOf(parser, "save-bogus"),
                               .grindFile = onlyValueOf(parser, "grind"),
                               .omitsMissing = parser.isSet("omit-missing"),
                               .stopsOnError = parser.isSet("stop-on-error"),
                               .isVerbose = parser.isSet("verbose")};
    if (arguments.logFile.empty())
        throw Failure("no log was given: use --log-file LOG");
    refuseSharedFiles(parser);
    return arguments;
}

/// Qt has no option whose value may be left out.
QStringList withValueForCsv(QStringList commandLine) {
    std::ranges::replace(commandLine, QString("--csv"), QString("--csv=-"));
    return commandLine;
}

Task taskOf(const QCommandLineParser& parser) {
    if (parser.isSet("list-shorthands")) {
        std::cout << shorthandsHelp();
        return {};
    }
    return [&parser, arguments = argumentsOf(parser)] {
        const std::vector<Statement> statements = statementsOf(parser);
        cancelOnSignals();
        return cross::findsProblems(arguments, statements, job) ? 1 : 0;
    };
}

} // namespace

int main(int argc, char* argv[]) {
    return dltl::runConsoleProgram(argc, argv,
                                   {"dltl-cross", describeCrossCheck, taskOf, withValueForCsv, 2});
}
