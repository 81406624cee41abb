// The log's values as people read them.
#pragma once

#include "log/event_log.h"

namespace dltl::core {

/// `2024-01-31 09:30:00`, in local time, with a fraction only if there is one.
std::string dateText(Moment moment);
/// The same, with no time if that is midnight.
std::string shortDateText(Moment moment);
/// `2024-01-31`, for a time on the clock.
std::string dayText(double clock);
/// A time that was worked out, such as a deadline: to the second, or as a number if the column of
/// times holds no dates.
std::string timeText(const Column& time, double instant);

/// As Python prints it, but a whole number has no `.0`.
std::string numberText(double number);

/// "12,500", "923.2", "0.00123": to two decimals, or to three digits if it is small.
std::string readableNumber(double number);

/// "95%", "99.9%". It says 100% or 0% only when that is exact.
std::string percentText(std::size_t part, std::size_t whole);
/// "95 (32%)"
std::string shareText(std::size_t part, std::size_t whole);

/// "2 h 10 min", in at most so many units, and rounded down.
std::string durationText(double seconds, int mostUnits = 2);

/// A date as a date, and a person by any pseudonym; empty for a missing value.
std::string valueTextAt(const Column& column, EventIndex event);
/// The same for a view, where a long fraction is rounded, and money has its two decimals.
std::string readableValueAt(const Column& column, EventIndex event);

/// "7 Apr 2025 10:33", in local time.
std::string readableDate(Moment moment, bool withTime);
/// Or the number, where times are plain numbers.
std::string readableDay(const Column& time, Moment moment);

/// The same as `valueTextAt` for a value that is no event's. A date's offset is then
/// `Column::momentNear`.
std::string valueText(const Column& column, Value value);

/// "text", "number", "date"...
std::string_view typeText(const Column& column);

/// Whether these are the atoms of an imported log, which are made from one of its attributes.
bool repeatsAnAttribute(const Column& column, const EventLog& log);

/// The column of that name or alias. Throws a Failure that says what it was wanted for.
const Column& columnCalled(const std::string& name, std::string_view purpose, const EventLog& log);

/// The log's first column of atoms, whose values name the events; null if it has none.
const Column* activityColumn(const EventLog& log);

/// The values of that column, sorted.
std::vector<std::string> activitiesOf(const EventLog& log);
std::string_view eventName(const EventLog& log, EventIndex event);

} // namespace dltl::core
