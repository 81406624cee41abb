// The settings that a log itself suggests.
#pragma once

#include "base/job.h"
#include "calendar/work_calendar.h"
#include "discovery/chance.h"
#include "log/event_log.h"

namespace dltl::core {

// In these, `cases` has a bit for each trace.

struct UsualEndings {
    std::vector<std::string> activities; ///< The commonest first.
    Proportion closed;                   ///< The cases that end with one of them.
};

/// The activities after which a case nearly always stops, at once or soon. Nothing unless most
/// cases end so, since the others would look open for ever.
std::optional<UsualEndings> usualEndings(const EventLog& log, const BitVector& cases);

struct UsualHours {
    std::string text;  ///< "Monday to Friday 08:00 to 17:30"
    Proportion inside; ///< Of the events that have a time of day.
};

/// Nothing unless the log shows clear nights.
std::optional<UsualHours> usualHours(const EventLog& log, const BitVector& cases);

/// Events by the half hour of their day.
using DayProfile = std::array<std::size_t, 48>;

std::size_t halfHourOf(Moment time);
/// The day without its longest quiet stretch. Nothing if that is too short for a night.
std::optional<Shift> busyHoursOf(const DayProfile& profile);
/// "08:30", for seconds from the start of a day.
std::string clockText(std::int32_t seconds);

} // namespace dltl::core
