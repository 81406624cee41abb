// Writes some traces of a log as a log of their own.
#pragma once

#include "base/job.h"
#include "log/event_log.h"

namespace dltl::core {

/// The suffix gives the format, and `.gz` after it packs the file. `traces` has a bit for each
/// trace. Throws a Failure, and leaves any old file, if the format cannot hold them.
/// Returns what the user needs to know to read it back.
std::vector<std::string> exportLog(const EventLog& log, const BitVector& traces,
                                   const std::string& path, Job& job);

/// Throws a Failure if the path is that of the log's own file.
void refuseToOverwrite(const EventLog& log, const std::string& path);

} // namespace dltl::core
