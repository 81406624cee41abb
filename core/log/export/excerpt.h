// A log made of some events of another.
#pragma once

#include "log/event_log.h"

namespace dltl::core {

/// `events` is sorted, and not empty. The columns keep all their distinct values.
std::shared_ptr<const EventLog> excerptOf(const EventLog& log, std::span<const EventIndex> events);

} // namespace dltl::core
