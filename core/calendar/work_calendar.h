// Working days, working hours and holidays, and the deadlines that follow from them.
//
// Times here are on the local clock, as `Moment::clock` gives them, unless they are called
// instants.
#pragma once

#include "calendar/time_span.h"
#include "calendar/time_zone.h"

#include <array>
#include <vector>

namespace dltl::core {

/// In seconds from the start of its day. A night shift ends after a whole day, and belongs to the
/// day on which it starts.
struct Shift {
    std::int32_t begin = 0;
    std::int32_t end = 0;

    auto operator<=>(const Shift&) const = default;
};

/// From Monday.
using WorkingWeek = std::array<std::vector<Shift>, 7>;
/// Days since 1970 began.
using DayNumber = std::int64_t;

DayNumber dayNumberOf(double clock);

class WorkCalendar {
public:
    /// Monday to Friday, 09:00 to 17:00.
    static WorkingWeek usualWeek();
    /// Throws a Failure if there is no shift, or a night shift runs into the next day's.
    explicit WorkCalendar(WorkingWeek week = usualWeek(), std::vector<DayNumber> holidays = {});

    const WorkingWeek& week() const { return week_; }
    /// Sorted.
    const std::vector<DayNumber>& holidays() const { return holidays_; }

    bool isHoliday(DayNumber day) const;
    bool isWorkingDay(DayNumber day) const;
    /// The instant at which a shift ends is not working time.
    bool isWorkingTime(double clock) const;

    /// For a span that goes by dates: the day with which it ends.
    DayNumber dueDay(DayNumber from, TimeSpan span) const;
    /// The first time at which so much working time has gone by.
    double afterWork(double clock, double seconds) const;
    /// The same for instants, so that a shift in which the clocks change has its true length.
    double afterWork(double instant, double seconds, const TimeZone& zone) const;

    /// Those after `from`, up to and including `to`.
    std::int64_t workingDaysBetween(DayNumber from, DayNumber to) const;
    double workBetween(double from, double to) const { return workBefore(to) - workBefore(from); }

    bool operator==(const WorkCalendar& that) const {
        return week_ == that.week_ && holidays_ == that.holidays_;
    }

private:
    /// A running total to which each day adds the weight of its weekday, unless it is a holiday.
    class DayTotals {
    public:
        DayTotals() = default;
        DayTotals(const std::array<std::int64_t, 7>& weights,
                  const std::vector<DayNumber>& holidays);

        std::int64_t before(DayNumber day) const;
        /// The first day by whose end the total is at least this. It must not be before `from`.
        DayNumber dayReaching(std::int64_t total, DayNumber from) const;

    private:
        std::int64_t lostBefore(DayNumber day) const;

        std::array<std::int64_t, 8> inWeek_{}; ///< Before each weekday, and in all.
        std::vector<DayNumber> holidays_;
        std::vector<std::int64_t> lost_; ///< To the holidays before each, and to all.
    };

    double workBefore(double clock) const;

    WorkingWeek week_;
    std::vector<DayNumber> holidays_;
    DayTotals days_;
    DayTotals seconds_;
    bool hasNightShift_ = false;
};

} // namespace dltl::core
