#include "base/diagnostic.h"
#include "base/text.h"
#include "common/program.h"
#include "model/synthea_log.h"

#include <QCommandLineParser>

#include <iostream>

namespace {

using namespace dltl::core;

enum ExitCode { Done, UnreadableFile, WrongUsage };

struct Arguments {
    std::vector<std::string> models;
    GeneratorOptions options;
    std::string prefix;
};

QList<QCommandLineOption> options() {
    const GeneratorOptions usual;
    const auto option = [](const char* name, const char* help, const char* value, auto given) {
        return QCommandLineOption(name, QString("%1 The default is %2.").arg(help).arg(given),
                                  value, QString::number(given));
    };
    return {{"model", "Synthea modules, or folders of them.", "PATH..."},
            option("traces", "How many traces of each module.", "N", usual.traces),
            option("min-steps", "A trace that does not end by itself is cut at A to B steps.", "A",
                   usual.minSteps),
            option("max-steps", "See --min-steps.", "B", usual.maxSteps),
            option("seed", "The same seed gives the same files.", "S", usual.seed),
            {"out", "Write PREFIX.mod and PREFIX.nq.", "PREFIX"},
            {"version", "Show the version."},
            {{"h", "help"}, "Show this help."}};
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

Arguments argumentsOf(const QCommandLineParser& parser) {
    const auto number = [&](const char* option, std::uint64_t lowest) -> std::uint64_t {
        bool isNumber = false;
        const qulonglong value = parser.value(option).toULongLong(&isNumber);
        if (!isNumber || value < lowest)
            throw Failure(concat("--", option, " takes a whole number from ", lowest, " up"));
        return value;
    };
    if (!parser.positionalArguments().isEmpty())
        throw Failure(
            concat("unexpected argument ", cited(parser.positionalArguments()[0].toStdString())));
    Arguments arguments{.options = {number("traces", 1), number("min-steps", 1),
                                    number("max-steps", 1), number("seed", 0)},
                        .prefix = parser.value("out").toStdString()};
    for (const QString& path : parser.values("model"))
        arguments.models.push_back(path.toStdString());
    if (arguments.models.empty() || arguments.prefix.empty())
        throw Failure("both --model PATH and --out PREFIX are needed");
    if (arguments.options.minSteps > arguments.options.maxSteps)
        throw Failure(concat("--min-steps is ", arguments.options.minSteps,
                             ", which is above --max-steps, ", arguments.options.maxSteps));
    return arguments;
}

int run(const QStringList& commandLine) {
    QCommandLineParser parser;
    parser.setApplicationDescription("Simulates process models, and writes a log with its graph.");
    parser.addOptions(options());
    ExitCode onFailure = WrongUsage;
    try {
        if (dltl::answersForItself(parser, withModelsApart(commandLine), "dltl-gen"))
            return Done;
        const Arguments arguments = argumentsOf(parser);
        onFailure = UnreadableFile;
        const Generated made = writeSyntheaLog(readSyntheaModules(arguments.models),
                                               arguments.options, arguments.prefix);
        std::cout << concat("Wrote ", counted(made.traces, "trace"), " with ",
                            counted(made.events, "event"), " to ", join(made.paths, " and "), '\n');
        if (made.shortTraces > 0)
            std::cout << concat(grouped(made.shortTraces),
                                " of them reached a terminal state in fewer than ",
                                arguments.options.minSteps, " steps\n");
        return Done;
    } catch (const Failure& failure) {
        std::cerr << failure.diagnostic().render()
                  << (onFailure == WrongUsage ? "\nFor usage, run dltl-gen --help\n" : "\n");
        return onFailure;
    }
}

} // namespace

int main(int argc, char* argv[]) {
    return dltl::runConsoleProgram(argc, argv, run);
}
