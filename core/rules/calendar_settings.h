// Working hours and holidays, as people write them.
#pragma once

#include "calendar/work_calendar.h"

#include <string>
#include <vector>

namespace dltl::core {

struct CalendarSettings {
    /// Such as `Monday to Friday 08:00 to 17:00`. They add up.
    std::vector<std::string> workingHours;
    std::vector<std::string> holidays; ///< Dates and ranges of dates, parted by commas.

    /// Takes each of the two that `other` sets.
    void overrideWith(const CalendarSettings& other);
    bool operator==(const CalendarSettings&) const = default;
};

/// Throws a Failure if a setting is malformed.
WorkCalendar calendarOf(const CalendarSettings& settings);

} // namespace dltl::core
