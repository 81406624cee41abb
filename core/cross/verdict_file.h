// What a tool says of each trace: lines of `id,0` or `id,1`.
#pragma once

#include "log/event_log.h"

namespace dltl::core {

/// A bit for each trace. An id may be quoted as in CSV. Throws a Failure unless each trace of the
/// log has exactly one line.
BitVector readVerdictFile(const std::string& path, const EventLog& log);

} // namespace dltl::core
