// Runs tools on one log, each time in an empty folder.
#pragma once

#include "analysis/evaluator.h"
#include "cross/cases.h"
#include "cross/tool.h"
#include "graph/files.h"
#include "log/import/import.h"

#include <QTemporaryDir>

namespace dltl::core {

enum class RunStatus { Ok, Timeout, ExitCode, Signal, NoOutput, Nonsense };

/// As the table of runs has it.
std::string_view nameOf(RunStatus status);

struct ToolRun {
    RunStatus status = RunStatus::Ok;
    int exitCode = 0; ///< -1 if it did not exit by itself.
    double seconds = 0;
    BitVector satisfied; ///< For each trace, if the status is Ok.
    std::string fault;   ///< Otherwise, what the tool did.
    std::string output;  ///< The end of what it printed.
};

struct RunSettings {
    ImportOptions import;
    std::string propositions; ///< A file that replaces PROP, or empty.
    GraphFiles graph;
    double timeLimit = 0; ///< In seconds for each run; 0 for none.
    std::function<void(const Tool&, const std::string& command)> onStart;
};

class ToolRunner {
public:
    ToolRunner(std::shared_ptr<const EventLog> log, RunSettings settings);

    const EventLog& log() const { return *log_; }
    const RunSettings& settings() const { return settings_; }

    /// Throws Cancelled, or a Failure if the fault is not the tool's.
    ToolRun run(const Tool& tool, const Case& formula, Job& job);

private:
    ToolRun runCommand(const Tool& tool, const Case& formula, Job& job);
    ToolRun runReference(const Case& formula, Job& job);
    std::vector<std::string> readingFlags() const;
    /// Puts it into the folder of this run, and returns its path.
    std::string copyOfLog(const std::string& stem, Job& job);

    std::shared_ptr<const EventLog> log_;
    RunSettings settings_;
    std::unique_ptr<QTemporaryDir> scratch_;
    AnalysisPtr reference_; ///< With the naive engine; null until it is needed.
    Evaluator evaluator_;
    std::string modFile_; ///< The log's own, or an export of it; empty until one is needed.
};

/// An empty folder that goes with its object. Throws a Failure if none can be made.
std::unique_ptr<QTemporaryDir> scratchFolder();

} // namespace dltl::core
