// Writes some traces of a log as a log of their own.
#pragma once

#include "base/diagnostic.h"
#include "base/job.h"
#include "base/output_files.h"
#include "log/event_log.h"

namespace dltl::core {

/// Thrown for what the .mod format cannot hold.
struct UnfitForMod : Failure {
    explicit UnfitForMod(const std::string& why)
        : Failure(why + "; export as XES or CSV instead"), reason(why) {}

    std::string reason; ///< The message without its advice.
};

/// The suffix gives the format, and `.gz` after it packs the file. `traces` has a bit for each
/// trace. Throws a Failure, and leaves any old file, if the format cannot hold them.
/// Returns what the user needs to know to read it back.
std::vector<Diagnostic> exportLog(const EventLog& log, const BitVector& traces,
                                  const std::string& path, Job& job,
                                  ExistingFile existing = ExistingFile::Replace);

/// Throws a Failure if the path is that of the log's own file.
void refuseToOverwrite(const EventLog& log, const std::string& path);

} // namespace dltl::core
