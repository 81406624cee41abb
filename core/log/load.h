// Opens a log, whatever its format.
#pragma once

#include "base/diagnostic.h"
#include "base/job.h"
#include "log/event_log.h"

namespace dltl::core {

struct LoadOptions {
    int threads = 0; ///< 0: every core. The log is the same on any number.
    std::size_t blockBytes = std::size_t{512} << 10; ///< What one thread parses at a time.
};

struct LoadedLog {
    std::shared_ptr<const EventLog> log;
    std::vector<Diagnostic> warnings;
};

/// A path without a suffix means PATH.mod or, failing that, PATH.mod.gz. Throws Failure or
/// Cancelled.
LoadedLog loadLog(const std::string& path, const LoadOptions& options, Job& job);

/// The path without `.gz` and without the suffix of its format.
std::string pathWithoutLogSuffixes(std::string_view path);

} // namespace dltl::core
