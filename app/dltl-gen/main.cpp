#include "base/diagnostic.h"
#include "base/input_file.h"
#include "base/limits.h"
#include "base/output_files.h"
#include "base/text.h"
#include "common/log_flags.h"
#include "common/program.h"
#include "cross/random_formulas.h"
#include "log/import/load.h"
#include "model/hoa/hoa_writer.h"
#include "model/synthea/synthea_log.h"

#include <QFileInfo>

#include <iostream>

namespace {

using namespace dltl;
using namespace dltl::core;

void describeGenerator(QCommandLineParser& parser) {
    parser.setApplicationDescription("Simulates process models into a log, writes their state "
                                     "spaces, or makes up formulas about a log.");
    const GeneratorOptions usual;
    const auto option = [](const char* name, const char* help, const char* value, auto given) {
        return QCommandLineOption(name, QString("%1 The default is %2.").arg(help).arg(given),
                                  value, QString::number(given));
    };
    const QList<QCommandLineOption> own = {
        {"model",
         "Synthea modules, or folders of them; or one Petri net (.pnml), or one log for its "
         "process map.",
         "PATH..."},
        option("traces", "How many traces of each model.", "N", usual.traces),
        option("min-steps", "A module's trace that does not end by itself is cut at A to B steps.",
               "A", usual.minSteps),
        option("max-steps",
               "Other models give complete runs of A to B events, or of 1 to 1000 unless you say. "
               "For modules:",
               "B", usual.maxSteps),
        option("seed", "The same seed gives the same files.", "S", usual.seed),
        {"out",
         "Write PREFIX.mod and, for modules, PREFIX.nq. For other models, it may end in .xes or "
         ".csv.",
         "PREFIX"},
        {"hoa",
         "Instead, write the state space of one model in the HOA format: to this file, or with "
         "none to PREFIX.hoa or standard output.",
         "[FILE]"},
        {"formulas", "Instead, print N random formulas about a log.", "N"},
        {"log-file", "That log.", "LOG"},
        option("size", "About the most operators and operands of a formula.", "N",
               FormulaOptions().size),
        {"classic", "Only formulas that SemanticDLTL reads in the same way."}};
    parser.addOptions(own + importFlags());
}

/// Qt gives an option exactly one value. So each further path gets a `--model` of its own, and a
/// bare `--hoa` the name `-`.
QStringList withOneValueEach(QStringList commandLine) {
    QStringList result;
    bool isInModels = false;
    for (QString& argument : commandLine) {
        if (argument.startsWith('-'))
            isInModels = argument == "--model" || argument.startsWith("--model=");
        else if (isInModels && result.back() != "--model")
            result.append("--model");
        result.append(std::move(argument));
    }
    for (qsizetype i = 0; i < result.size(); ++i)
        if (result[i] == "--hoa" && result.value(i + 1, "--").startsWith("--"))
            result.insert(i + 1, "-");
    return result;
}

/// Returns the exit code.
int report(const Generated& made, const GeneratorOptions& options) {
    std::cout << concat("Wrote ", counted(made.traces, "trace"), " with ",
                        counted(made.events, "event"), " to ", join(made.paths, " and "), '\n');
    if (made.shortTraces > 0)
        std::cout << concat(grouped(made.shortTraces),
                            " of them reached a terminal state in fewer than ", options.minSteps,
                            " steps\n");
    return 0;
}

ProcessModel loadAndWarn(const std::string& path, const ImportOptions& import, Job& job) {
    ProcessModel model = loadModel(path, import, job);
    for (const Diagnostic& found : model.warnings)
        std::cerr << found.render() << '\n';
    return model;
}

/// A file of any other name is read as a Synthea module.
bool isSimulatedDirectly(const std::string& path) {
    return !QFileInfo(QString::fromStdString(path)).isDir() &&
           (modelFormatOf(path) == ModelFormat::PetriNet ||
            modelFormatOf(path) == ModelFormat::Hoa ||
            (modelFormatOf(path) == ModelFormat::MapOfLog && splitLogFileName(path).format &&
             splitLogFileName(path).suffix != ".txt"));
}

Task simulationOf(const QCommandLineParser& parser) {
    refuseAny(parser, {"log-file", "size", "classic"}, " needs --formulas N");
    GeneratorOptions options{
        wholeNumberOf(parser, "traces", 1), wholeNumberOf(parser, "min-steps", 1),
        wholeNumberOf(parser, "max-steps", 1), wholeNumberOf(parser, "seed", 0)};
    const std::vector<std::string> models = valuesOf(parser, "model");
    const std::string prefix = parser.value("out").toStdString();
    if (models.empty() || prefix.empty())
        throw Failure("both --model PATH and --out PREFIX are needed");
    const bool areModules = std::ranges::none_of(models, isSimulatedDirectly);
    if (!areModules && models.size() > 1)
        throw Failure("a Petri net or a log is simulated alone; only Synthea modules go together");
    if (!areModules && !parser.isSet("min-steps"))
        options.minSteps = 1;
    if (!areModules && !parser.isSet("max-steps"))
        options.maxSteps = std::max<std::size_t>(1'000, options.minSteps);
    if (options.minSteps > options.maxSteps)
        throw Failure(concat("--min-steps is ", options.minSteps, ", which is above --max-steps, ",
                             options.maxSteps));
    if (areModules)
        return [=] {
            return report(writeSyntheaLog(readSyntheaModules(models), options, prefix), options);
        };
    return [=, import = importOptionsOf(parser)] {
        Job job;
        return report(writeSimulatedLog(loadAndWarn(models[0], import, job), options,
                                        splitLogFileName(prefix).format ? prefix : prefix + ".mod",
                                        job),
                      options);
    };
}

Task hoaExportOf(const QCommandLineParser& parser) {
    refuseAny(parser, {"traces", "min-steps", "max-steps", "seed", "log-file", "size", "classic"},
              " does not go with --hoa");
    const std::vector<std::string> models = valuesOf(parser, "model");
    if (models.size() != 1)
        throw Failure("--hoa takes one model, as --model FILE");
    std::string path = onlyValueOf(parser, "hoa");
    if (path != "-")
        refuseAny(parser, {"out"}, " does not go with --hoa FILE");
    if (const std::string prefix = onlyValueOf(parser, "out"); !prefix.empty())
        path = prefix.ends_with(".hoa") ? prefix : prefix + ".hoa";
    if (modelFormatOf(path) == ModelFormat::Hoa
            ? isFile(path) && QFileInfo(QString::fromStdString(path)) ==
                                  QFileInfo(QString::fromStdString(models[0]))
            : modelFormatOf(path) != ModelFormat::MapOfLog || isSimulatedDirectly(path))
        throw Failure(concat("--hoa names the file to write, and ", cited(path),
                             " is the name of a model or a log"));
    return [=, import = importOptionsOf(parser)] {
        Job job;
        const ProcessModel model = loadAndWarn(models[0], import, job);
        if (path == "-")
            std::cout << hoaOf(model, job);
        else
            writeFile(path, hoaOf(model, job), {{model.path}});
        return 0;
    };
}

Task formulasOf(const QCommandLineParser& parser) {
    refuseAny(parser, {"model", "traces", "min-steps", "max-steps", "out", "hoa"},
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
        return 0;
    };
}

Task taskOf(const QCommandLineParser& parser) {
    if (!parser.positionalArguments().isEmpty())
        throw Failure(
            concat("unexpected argument ", cited(parser.positionalArguments()[0].toStdString())));
    return parser.isSet("formulas") ? formulasOf(parser)
           : parser.isSet("hoa")    ? hoaExportOf(parser)
                                    : simulationOf(parser);
}

} // namespace

int main(int argc, char* argv[]) {
    return dltl::runConsoleProgram(argc, argv,
                                   {"dltl-gen", describeGenerator, taskOf, withOneValueEach});
}
