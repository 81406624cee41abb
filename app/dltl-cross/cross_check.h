// Runs every formula through the tools, and reports and saves what is wrong.
#pragma once

#include "cross/trial.h"

namespace dltl::cross {

struct Arguments {
    std::string logFile;
    std::vector<core::Tool> tools;
    core::RunSettings run;
    core::TrialOptions trial;
    std::string csvFile; ///< `-` for standard output.
    std::string bogusFile;
    std::string grindFile;
    bool omitsMissing = false;
    bool stopsOnError = false;
    bool isVerbose = false;
};

/// Throws Cancelled, or a Failure if a file cannot be read or written.
bool findsProblems(const Arguments& arguments, const std::vector<core::Statement>& statements,
                   core::Job& job);

} // namespace dltl::cross
