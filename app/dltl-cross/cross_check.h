// Runs every formula through the tools, and reports and saves what is wrong.
#pragma once

#include "cross/trial.h"

namespace dltl::cross {

enum class ExitCode { NoProblem, ProblemFound, BadInput, Interrupted = 130 };

struct Arguments {
    std::string logFile;
    std::vector<core::Tool> tools;
    std::vector<core::Statement> statements;
    core::RunSettings run;
    core::TrialOptions trial;
    std::string csvFile; ///< `-` for standard output.
    std::string bogusFile;
    std::string grindFile;
    bool omitsMissing = false;
    bool stopsOnError = false;
    bool isVerbose = false;
};

/// Throws a Failure if a file cannot be read or written.
ExitCode crossCheck(const Arguments& arguments, core::Job& job);

} // namespace dltl::cross
