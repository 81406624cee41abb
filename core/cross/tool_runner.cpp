#include "cross/tool_runner.h"

#include "base/input_file.h"
#include "base/output_files.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "console/shell.h"
#include "cross/verdict_file.h"
#include "log/export/export.h"
#include "log/import/load.h"
#include "python/python.h"
#include "workspace/proposition_files.h"

#include <QFileInfo>

#include <future>

namespace dltl::core {
namespace {

ToolRun timedOut() {
    return {.status = RunStatus::Timeout, .exitCode = -1, .fault = "took too long, and was ended"};
}

/// Cancels a job when another is cancelled, or its time is up.
class Watchdog {
public:
    Watchdog(Job& watched, const Job& outer, double timeLimit)
        : watcher_(std::async(std::launch::async, [&watched, &outer, timeLimit,
                                                   stopwatch = Stopwatch(),
                                                   done = done_.get_future()] {
              while (done.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout)
                  if (outer.isCancelled() || (timeLimit > 0 && stopwatch.seconds() > timeLimit))
                      watched.cancel();
          })) {}
    ~Watchdog() { done_.set_value(); }

private:
    std::promise<void> done_;
    std::future<void> watcher_;
};

} // namespace

std::string_view nameOf(RunStatus status) {
    constexpr auto names = std::to_array<std::string_view>(
        {"ok", "timeout", "exit code", "signal", "no output", "parse error"});
    return names[static_cast<std::size_t>(status)];
}

std::unique_ptr<QTemporaryDir> scratchFolder() {
    auto folder = std::make_unique<QTemporaryDir>();
    if (!folder->isValid())
        throw Failure("cannot make a temporary folder: " + folder->errorString().toStdString());
    return folder;
}

ToolRunner::ToolRunner(std::shared_ptr<const EventLog> log, RunSettings settings)
    : log_(std::move(log)), settings_(std::move(settings)), scratch_(scratchFolder()) {}

ToolRun ToolRunner::run(const Tool& tool, const Case& formula, Job& job) {
    job.throwIfCancelled();
    ToolRun result = tool.command ? runCommand(tool, formula, job) : runReference(formula, job);
    job.throwIfCancelled();
    return result;
}

ToolRun ToolRunner::runCommand(const Tool& tool, const Case& formula, Job& job) {
    constexpr std::size_t keptBytes = 2'000;
    const std::unique_ptr<QTemporaryDir> folder = scratchFolder();
    const QString name =
        QFileInfo(QString::fromStdString(splitLogFileName(log_->path()).stem)).fileName();
    const std::string stem = folder->filePath(name).toStdString();
    const std::string formulaFile = stem + ".formula";
    const std::string verdictFile = stem + ".res";
    const std::string scriptFile = stem + ".script";
    for (const auto& [letter, path, rest] :
         {std::tuple('F', formulaFile, "\n"), {'S', scriptFile, "\n_WRITE\n"}})
        if (tool.command->uses(letter))
            writeFile(path, formula.text + rest);
    CommandTemplate::Words propositions;
    if (!settings_.propositions.empty())
        propositions = {"--propositions", settings_.propositions};
    const std::string copy = tool.command->uses('C') ? copyOfLog(stem, job) : "";
    const std::map<char, CommandTemplate::Words> words = {
        {'L', {log_->path()}}, {'C', {copy}},
        {'I', readingFlags()}, {'f', {formula.text}},
        {'F', {formulaFile}},  {'M', {formula.name}},
        {'O', {verdictFile}},  {'S', {scriptFile}},
        {'P', propositions},   {'D', {folder->path().toStdString()}}};
    const std::string command = tool.command->filled([&](char letter) { return words.at(letter); });
    if (settings_.onStart)
        settings_.onStart(tool, command);

    const Stopwatch stopwatch;
    const ShellResult ended = runShell(command,
                                       {.capturesOutput = true,
                                        .capturesErrors = true,
                                        .isApart = true,
                                        .keptBytes = keptBytes,
                                        .timeLimit = settings_.timeLimit},
                                       job);
    ToolRun run = ended.hasTimedOut ? timedOut() : ToolRun{.exitCode = ended.exitCode};
    run.seconds = stopwatch.seconds();
    run.output = ended.output;
    const auto failed = [&](RunStatus status, std::string fault) {
        run.status = status;
        run.fault = std::move(fault);
        return run;
    };
    if (ended.hasTimedOut)
        return run;
    if (ended.exitCode < 0)
        return failed(RunStatus::Signal, "was ended by a signal, or did not start");
    if (ended.exitCode > 0)
        return failed(RunStatus::ExitCode, concat("exited with ", ended.exitCode));
    if (!isFile(verdictFile))
        return failed(RunStatus::NoOutput, "wrote nothing to %O");
    try {
        run.satisfied = readVerdictFile(verdictFile, *log_);
    } catch (const Failure& failure) {
        return failed(RunStatus::Nonsense, concat("wrote nonsense: ", failure.what()));
    }
    return run;
}

ToolRun ToolRunner::runReference(const Case& formula, Job& job) {
    if (!reference_) {
        AnalysisPtr made = snapshotOf(
            withPropositions({.log = log_, .engine = {EngineKind::Naive}}, settings_.graph,
                             pythonFor({activeEnvironment(), [](const std::string&) {}})));
        if (!settings_.propositions.empty())
            made = withFile(made, {std::string(defaultModuleName), settings_.propositions}, job);
        reference_ = made;
    }
    if (settings_.onStart)
        settings_.onStart(referenceTool(), "the built-in naive evaluator");

    const Stopwatch stopwatch;
    ToolRun run;
    try {
        Job limited;
        const Watchdog watchdog(limited, job, settings_.timeLimit);
        const ResultPtr result =
            evaluator_.evaluateFormula(reference_, formula.text, Detail::Truth, limited);
        result->throwIfFailed();
        run.satisfied = BitVector(log_->traceCount());
        for (std::size_t trace = 0; trace < log_->traceCount(); ++trace)
            if (result->outcomes->satisfies(trace))
                run.satisfied.set(trace);
    } catch (const Cancelled&) {
        run = timedOut();
    } catch (const Failure& failure) {
        run = {.status = RunStatus::ExitCode,
               .exitCode = 1,
               .fault = "has no result: " + failure.diagnostic().withPlace()};
    }
    run.seconds = stopwatch.seconds();
    return run;
}

std::vector<std::string> ToolRunner::readingFlags() const {
    std::vector<std::string> flags;
    const auto add = [&](std::string_view name, const std::vector<std::string>& values) {
        for (const std::string& value : values)
            if (!value.empty())
                flags.push_back(concat("--", name, '=', value));
    };
    for (const ImportOption& option : importOptionTable()) {
        const std::vector<std::string> values = option.valuesIn(settings_.import);
        if (!option.isSwitch())
            add(option.name, values);
        else if (!values.empty())
            flags.push_back(concat("--", option.name));
    }
    add("graph", settings_.graph.graphs);
    add("ontology", settings_.graph.ontologies);
    return flags;
}

std::string ToolRunner::copyOfLog(const std::string& stem, Job& job) {
    if (log_->origin().format == LogFormat::Mod && settings_.import.encoding.empty())
        modFile_ = log_->path();
    if (modFile_.empty()) {
        const std::string path = scratch_->filePath("log.mod").toStdString();
        try {
            exportLog(*log_, BitVector(log_->traceCount(), true), path, job);
        } catch (const Failure& failure) {
            const auto* unfit = dynamic_cast<const UnfitForMod*>(&failure);
            throw Failure("a tool reads only .mod logs, but " +
                          (unfit != nullptr ? unfit->reason : failure.what()));
        }
        modFile_ = path;
    }
    InputFile original(modFile_, job);
    OutputFiles copy;
    copy.open(stem + ".mod");
    std::string block(std::size_t{1} << 16, '\0');
    while (const std::size_t count = original.read(block))
        copy.write({block.data(), count});
    return copy.commit().front();
}

} // namespace dltl::core
