// Runs the command of an `@` line.
#pragma once

#include "base/job.h"

#include <string>

namespace dltl::core {

struct ShellOptions {
    bool capturesOutput = false; ///< Otherwise it goes to this process's standard output.
    bool capturesErrors = false; ///< Along with the output.
    bool sharesInput = false;    ///< Otherwise the command reads nothing.
    bool isApart = false;        ///< It then hears no Ctrl-C, and is ended along with its children.
    std::size_t keptBytes = SIZE_MAX; ///< Of the end of the output.
    double timeLimit = 0;             ///< In seconds; 0 for none.
};

struct ShellResult {
    int exitCode = 0; ///< -1 if the command did not start, or was killed.
    std::string output;
    bool hasTimedOut = false;

    /// Empty if the command succeeded.
    std::string fault() const;
};

ShellResult runShell(const std::string& command, const ShellOptions& options, const Job& job);

} // namespace dltl::core
