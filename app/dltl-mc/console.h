// One run of dltl-mc: load the log, then feed statements to a session and print its replies.
#pragma once

#include "arguments.h"

namespace dltl::console {

enum class ExitCode {
    Done = 0,
    UnreadableFile = 1,
    WrongUsage = 2,
    StatementFailed = 3,
    Violation = 4
};

/// Throws a core::Failure if a file cannot be read.
ExitCode runConsole(const Arguments& arguments);

} // namespace dltl::console
