// The log's values as people read them.
#pragma once

#include "log/event_log.h"

namespace dltl::core {

/// `2024-01-31 09:30:00`, in UTC, with a fraction only if there is one.
std::string dateText(double instant);

/// A whole number has no `.0`.
std::string numberText(double number);

/// A date as a date; empty for a missing value.
std::string valueText(const Column& column, Value value);

/// "text", "number", "date"...
std::string_view typeText(const Column& column);

/// The log's first column of atoms, whose values name the events; null if it has none.
const Column* activityColumn(const EventLog& log);

std::string_view eventName(const EventLog& log, EventIndex event);

} // namespace dltl::core
