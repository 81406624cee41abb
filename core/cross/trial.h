// One formula, given to every tool, and what is wrong with their answers.
#pragma once

#include "cross/tool_runner.h"

namespace dltl::core {

struct TrialOptions {
    bool negates = false;
    bool compares = true;
    bool failsOnTimeout = false;
};

struct TrialRun : ToolRun {
    const Tool* tool = nullptr;
    Case formula; ///< As the tool got it.
    bool isNegated = false;
};

struct Problem {
    /// Places among the runs. They are the same if that run failed.
    std::size_t first = 0;
    std::size_t second = 0;
    BitVector traces; ///< Those on which the two cannot both be right.

    bool isFailedRun() const { return first == second; }
};

struct Trial {
    std::vector<TrialRun> runs;
    std::vector<Problem> problems;
    std::size_t comparisons = 0;
};

Trial runTrial(const Case& formula, const std::vector<Tool>& tools, const TrialOptions& options,
               ToolRunner& runner, Job& job);

/// A line, and indented ones after it.
std::string describe(const Problem& problem, const Trial& trial, const EventLog& log);

/// The table of runs.
std::string_view csvHeader();
std::string csvRow(const TrialRun& run);

} // namespace dltl::core
