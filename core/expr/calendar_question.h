// What a data expression asks the calendar about one time. The answer is a number.
#pragma once

#include "calendar/work_calendar.h"

#include <memory>
#include <span>
#include <string>

namespace dltl::core {

struct CalendarQuestion {
    enum class Kind : std::uint8_t {
        Reached, ///< The first time at which `span` has gone by.
        Due,     ///< The last time that is within `span`.
        // 1 for yes and 0 for no.
        IsWorkingDay,
        IsWorkingTime,
    };

    Kind kind = Kind::Due;
    TimeSpan span;
    std::shared_ptr<const WorkCalendar> calendar;
    /// If there is one, the times are instants. Otherwise they are on the clock.
    std::shared_ptr<const TimeZone> zone;

    std::uint64_t serial = nextSerial(); ///< Tells it from every other.

    static std::uint64_t nextSerial();
    /// NaN if the number is no date.
    double answer(double time) const;
    /// The same for each of these, in place.
    void answerAll(std::span<double> times) const;
    /// Whether a later time never has an earlier answer.
    bool keepsOrder() const { return kind <= Kind::Due; }
    void appendFingerprint(std::string& key) const;
};

} // namespace dltl::core
