// The time up to which a log is complete. A few mistyped dates must not move it.
#pragma once

#include "log/event_log.h"

namespace dltl::core {

/// Stragglers come after a gap of over 30 days, and are at most a thousandth of all events.
std::optional<double> latestButStragglers(const Column& time, std::size_t eventCount);

} // namespace dltl::core
