// A log made of some events of another.
#pragma once

#include "log/event_log.h"

namespace dltl::core {

/// `events` is sorted, and not empty. The columns keep all their distinct values.
std::shared_ptr<const EventLog> excerptOf(const EventLog& log, std::span<const EventIndex> events);

/// These events, in this order, as one trace. The rest of the log still tells which attributes an
/// activity has, and what the as-of time is.
std::shared_ptr<const EventLog> traceOf(const std::shared_ptr<const EventLog>& log,
                                        std::span<const EventIndex> events);

} // namespace dltl::core
