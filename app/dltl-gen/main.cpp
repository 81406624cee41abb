#include "base/diagnostic.h"
#include "base/limits.h"
#include "base/text.h"
#include "common/log_flags.h"
#include "common/program.h"
#include "cross/random_formulas.h"
#include "log/load.h"
#include "model/synthea_log.h"

#include <QCommandLineParser>

#include <iostream>

namespace {

using namespace dltl;
using namespace dltl::core;

enum ExitCode { Done, UnreadableFile, WrongUsage };

/// What the command line asks for. It throws a Failure if a file cannot be read or written.
using Task = std::function<void()>;

QList<QCommandLineOption> options() {
    const GeneratorOptions usual;
    const auto option = [](const char* name, const char* help, const char* value, auto given) {
        return QCommandLineOption(name, QString("%1 The default is %2.").arg(help).arg(given),
                                  value, QString::number(given));
    };
    const QList<QCommandLineOption> own = {
        {"model", "Synthea modules, or folders of them.", "PATH..."},
        option("traces", "How many traces of each module.", "N", usual.traces),
        option("min-steps", "A trace that does not end by itself is cut at A to B steps.", "A",
               usual.minSteps),
        option("max-steps", "See --min-steps.", "B", usual.maxSteps),
        option("seed", "The same seed gives the same files.", "S", usual.seed),
        {"out", "Write PREFIX.mod and PREFIX.nq.", "PREFIX"},
        {"formulas", "Instead, print N random formulas about a log.", "N"},
        {"log-file", "That log.", "LOG"},
        option("size", "About the most operators and operands of a formula.", "N",
               FormulaOptions().size),
        {"classic", "Only formulas that SemanticDLTL reads in the same way."}};
    return own + dltl::importFlags() + dltl::standardFlags();
}

/// Qt gives an option one value, so each further path gets a `--model` of its own.
QStringList withModelsApart(const QStringList& commandLine) {
    QStringList result;
    bool isInModels = false;
    for (const QString& argument : commandLine) {
        if (argument.startsWith('-'))
            isInModels = argument == "--model" || argument.startsWith("--model=");
        else if (isInModels && result.back() != "--model")
            result.append("--model");
        result.append(argument);
    }
    return result;
}

void refuseAny(const QCommandLineParser& parser, const QStringList& options, const char* reason) {
    for (const QString& option : options)
        if (parser.isSet(option))
            throw Failure(concat("--", option.toStdString(), reason));
}

Task simulationOf(const QCommandLineParser& parser) {
    refuseAny(parser, {"log-file", "size", "classic"}, " needs --formulas N");
    const GeneratorOptions options{
        wholeNumberOf(parser, "traces", 1), wholeNumberOf(parser, "min-steps", 1),
        wholeNumberOf(parser, "max-steps", 1), wholeNumberOf(parser, "seed", 0)};
    const std::vector<std::string> models = valuesOf(parser, "model");
    const std::string prefix = parser.value("out").toStdString();
    if (models.empty() || prefix.empty())
        throw Failure("both --model PATH and --out PREFIX are needed");
    if (options.minSteps > options.maxSteps)
        throw Failure(concat("--min-steps is ", options.minSteps, ", which is above --max-steps, ",
                             options.maxSteps));
    return [=] {
        const Generated made = writeSyntheaLog(readSyntheaModules(models), options, prefix);
        std::cout << concat("Wrote ", counted(made.traces, "trace"), " with ",
                            counted(made.events, "event"), " to ", join(made.paths, " and "), '\n');
        if (made.shortTraces > 0)
            std::cout << concat(grouped(made.shortTraces),
                                " of them reached a terminal state in fewer than ",
                                options.minSteps, " steps\n");
    };
}

Task formulasOf(const QCommandLineParser& parser) {
    refuseAny(parser, {"model", "traces", "min-steps", "max-steps", "out"},
              " does not go with --formulas");
    const std::uint64_t count = wholeNumberOf(parser, "formulas", 1);
    const FormulaOptions options{wholeNumberOf(parser, "seed", 0), wholeNumberOf(parser, "size", 1),
                                 parser.isSet("classic")};
    if (count > limits::randomFormulas || options.size > limits::randomFormulaSize)
        throw Failure(concat("the limits are ", grouped(limits::randomFormulas),
                             " formulas, and a size of ", limits::randomFormulaSize));
    const std::string path = onlyValueOf(parser, "log-file");
    if (path.empty())
        throw Failure("--formulas needs --log-file LOG");
    return [=, import = importOptionsOf(parser)] {
        Job job;
        const std::shared_ptr<const EventLog> log = loadLog(path, {.import = import}, job).log;
        FormulaGenerator generator(*log, options);
        for (std::uint64_t i = 0; i < count && std::cout; ++i)
            std::cout << generator.next() << '\n';
        if (!std::cout.flush())
            throw Failure("cannot write to standard output");
    };
}

int run(const QStringList& commandLine) {
    QCommandLineParser parser;
    parser.setApplicationDescription(
        "Simulates process models into a log with its graph, or makes up formulas about a log.");
    parser.addOptions(options());
    ExitCode onFailure = WrongUsage;
    try {
        if (dltl::answersForItself(parser, withModelsApart(commandLine), "dltl-gen"))
            return Done;
        if (!parser.positionalArguments().isEmpty())
            throw Failure(concat("unexpected argument ",
                                 cited(parser.positionalArguments()[0].toStdString())));
        const Task task = parser.isSet("formulas") ? formulasOf(parser) : simulationOf(parser);
        onFailure = UnreadableFile;
        task();
        return Done;
    } catch (const Failure& failure) {
        reportFailure(failure, onFailure == WrongUsage ? "dltl-gen" : "");
        return onFailure;
    }
}

} // namespace

int main(int argc, char* argv[]) {
    return dltl::runConsoleProgram(argc, argv, run);
}
