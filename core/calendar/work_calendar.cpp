#include "calendar/work_calendar.h"

#include "base/diagnostic.h"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace dltl::core {
namespace {

/// 1970 began on a Thursday.
constexpr DayNumber firstMonday = -3;

constexpr std::int64_t floorDivided(std::int64_t a, std::int64_t b) {
    return a / b - (a % b < 0 ? 1 : 0);
}

std::size_t weekdayOf(DayNumber day) {
    return static_cast<std::size_t>(day - firstMonday - 7 * floorDivided(day - firstMonday, 7));
}

double startOf(DayNumber day) {
    return static_cast<double>(day * secondsPerDay);
}

/// A month from 31 January ends with February.
DayNumber monthsLater(DayNumber day, int count) {
    using namespace std::chrono;
    const year_month_day date = year_month_day(sys_days(days(day))) + months(count);
    return (date.ok() ? sys_days(date) : sys_days(date.year() / date.month() / last))
        .time_since_epoch()
        .count();
}

void mergeShifts(std::vector<Shift>& shifts) {
    std::ranges::sort(shifts);
    std::vector<Shift> merged;
    for (const Shift shift : shifts) {
        if (!merged.empty() && shift.begin <= merged.back().end)
            merged.back().end = std::max(merged.back().end, shift.end);
        else
            merged.push_back(shift);
    }
    shifts = std::move(merged);
}

} // namespace

DayNumber dayNumberOf(double clock) {
    const auto whole = static_cast<std::int64_t>(clock);
    return floorDivided(whole - (clock < static_cast<double>(whole) ? 1 : 0), secondsPerDay);
}

WorkCalendar::DayTotals::DayTotals(const std::array<std::int64_t, 7>& weights,
                                   const std::vector<DayNumber>& holidays)
    : holidays_(holidays), lost_{0} {
    for (std::size_t day = 0; day < weights.size(); ++day)
        inWeek_[day + 1] = inWeek_[day] + weights[day];
    for (const DayNumber day : holidays)
        lost_.push_back(lost_.back() + weights[weekdayOf(day)]);
}

std::int64_t WorkCalendar::DayTotals::lostBefore(DayNumber day) const {
    return lost_[std::ranges::lower_bound(holidays_, day) - holidays_.begin()];
}

std::int64_t WorkCalendar::DayTotals::before(DayNumber day) const {
    return floorDivided(day - firstMonday, 7) * inWeek_.back() + inWeek_[weekdayOf(day)] -
           lostBefore(day);
}

DayNumber WorkCalendar::DayTotals::dayReaching(std::int64_t total, DayNumber from) const {
    // Each round makes up for the holidays that the round before has passed.
    for (std::int64_t lost = lostBefore(from);;) {
        const std::int64_t weeks = floorDivided(total + lost - 1, inWeek_.back());
        const std::int64_t rest = total + lost - weeks * inWeek_.back();
        const DayNumber day =
            firstMonday + 7 * weeks +
            std::ranges::count_if(inWeek_, [&](std::int64_t sum) { return sum < rest; }) - 1;
        const std::int64_t now = lostBefore(day + 1);
        if (now == lost)
            return day;
        lost = now;
    }
}

WorkingWeek WorkCalendar::usualWeek() {
    WorkingWeek week;
    std::fill_n(week.begin(), 5, std::vector<Shift>{{9 * 3'600, 17 * 3'600}});
    return week;
}

WorkCalendar::WorkCalendar(WorkingWeek week, std::vector<DayNumber> holidays)
    : week_(std::move(week)), holidays_(std::move(holidays)) {
    std::ranges::sort(holidays_);
    holidays_.erase(std::unique(holidays_.begin(), holidays_.end()), holidays_.end());
    std::ranges::for_each(week_, mergeShifts);
    std::array<std::int64_t, 7> counts{};
    std::array<std::int64_t, 7> lengths{};
    for (std::size_t day = 0; day < week_.size(); ++day) {
        const std::vector<Shift>& next = week_[(day + 1) % week_.size()];
        for (const Shift shift : week_[day]) {
            if (!next.empty() && shift.end - secondsPerDay > next.front().begin)
                throw Failure("a night shift runs into the next day's working hours");
            counts[day] = 1;
            lengths[day] += shift.end - shift.begin;
            hasNightShift_ = hasNightShift_ || shift.end > secondsPerDay;
        }
    }
    if (std::ranges::max(lengths) == 0)
        throw Failure("the week has no working hours");
    days_ = DayTotals(counts, holidays_);
    seconds_ = DayTotals(lengths, holidays_);
}

bool WorkCalendar::isHoliday(DayNumber day) const {
    return std::ranges::binary_search(holidays_, day);
}

bool WorkCalendar::isWorkingDay(DayNumber day) const {
    return !week_[weekdayOf(day)].empty() && !isHoliday(day);
}

bool WorkCalendar::isWorkingTime(double clock) const {
    const DayNumber today = dayNumberOf(clock);
    for (DayNumber day = hasNightShift_ ? today - 1 : today; day <= today; ++day) {
        const double time = clock - startOf(day);
        for (const Shift shift : week_[weekdayOf(day)])
            if (time >= shift.begin && time < shift.end)
                return !isHoliday(day);
    }
    return false;
}

DayNumber WorkCalendar::dueDay(DayNumber from, TimeSpan span) const {
    const auto count = static_cast<int>(span.count);
    switch (span.unit) {
    case TimeUnit::WorkingDays:
        return count == 0 ? from : days_.dayReaching(days_.before(from + 1) + count, from + 1);
    case TimeUnit::Weeks:
        return from + 7 * count;
    case TimeUnit::Months:
        return monthsLater(from, count);
    case TimeUnit::Years:
        return monthsLater(from, 12 * count);
    default:
        return from + count;
    }
}

double WorkCalendar::workBefore(double clock) const {
    const DayNumber today = dayNumberOf(clock);
    const DayNumber first = hasNightShift_ ? today - 1 : today;
    auto work = static_cast<double>(seconds_.before(first));
    for (DayNumber day = first; day <= today; ++day)
        if (!isHoliday(day))
            for (const Shift shift : week_[weekdayOf(day)])
                work +=
                    std::clamp<double>(clock - startOf(day), shift.begin, shift.end) - shift.begin;
    return work;
}

double WorkCalendar::afterWork(double clock, double seconds) const {
    if (seconds <= 0)
        return clock;
    const double total = workBefore(clock) + seconds;
    const DayNumber day =
        seconds_.dayReaching(static_cast<std::int64_t>(std::ceil(total)), dayNumberOf(clock) - 1);
    double rest = total - static_cast<double>(seconds_.before(day));
    for (const Shift shift : week_[weekdayOf(day)]) {
        if (rest <= shift.end - shift.begin)
            return startOf(day) + shift.begin + rest;
        rest -= shift.end - shift.begin;
    }
    return startOf(day) + week_[weekdayOf(day)].back().end;
}

double WorkCalendar::afterWork(double instant, double seconds, const TimeZone& zone) const {
    for (;;) {
        const Offset offset = zone.at(instant).offset;
        const double change = zone.nextChange(instant);
        if (const double due = afterWork(instant + offset, seconds) - offset; due <= change)
            return due;
        seconds -= workBetween(instant + offset, change + offset);
        instant = change;
    }
}

std::int64_t WorkCalendar::workingDaysBetween(DayNumber from, DayNumber to) const {
    return days_.before(to + 1) - days_.before(from + 1);
}

} // namespace dltl::core
