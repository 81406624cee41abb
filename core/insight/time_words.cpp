#include "insight/time_words.h"

#include "base/ranges.h"
#include "base/text.h"
#include "log/display.h"
#include "table/dates/dates.h"

#include <chrono>
#include <utility>

namespace dltl::core {
namespace {

std::chrono::year_month_day localDateOf(Moment moment) {
    return std::chrono::sys_days(std::chrono::days(dayNumberOf(moment.clock())));
}

/// One date for each day and offset is enough.
SeenOffsets offsetsIn(const Column& time, std::size_t eventCount) {
    std::map<std::pair<DayNumber, Offset>, Moment> days;
    std::pair<DayNumber, Offset> last(0, noOffset);
    for (EventIndex event = 0; event < eventCount; ++event)
        if (const std::optional<Moment> date = TimeWords::momentAt(time, event))
            if (const std::pair day(dayNumberOf(date->clock()), date->offset);
                std::exchange(last, day) != day)
                days.emplace(day, *date);
    return SeenOffsets(transformed(days, [](const auto& it) { return it.second; }));
}

/// Hours do not add up to days here, since a day of work is shorter.
std::string hoursText(double seconds) {
    const double hours = std::floor(seconds / 3'600);
    const double rest = seconds - 3'600 * hours;
    return hours == 0
               ? durationText(rest)
               : concat(numberText(hours), " h", rest < 60 ? "" : ' ' + durationText(rest, 1));
}

} // namespace

TimeWords::TimeWords(const EventLog& log, const WorkCalendar& calendar)
    : time_(*log.column(Role::Time)), calendar_(calendar) {
    if (time_.holdsDates() && !time_.zone && (time_.isCoded() || !time_.offsets.each.empty()))
        seen_ = &log.remembered(&time_, [&] { return offsetsIn(time_, log.eventCount()); });
}

std::optional<Moment> TimeWords::momentAt(const Column& column, EventIndex event) {
    constexpr double year10000 = 253'402'300'800;
    if (column.type == ColumnType::Date && !column.hasMissing() &&
        std::abs(column.numbers[event]) < year10000)
        return Moment{column.numbers[event], column.offsets[event]};
    const Value value = column.at(event);
    const std::optional<Moment> moment = column.holdsDates() ? column.momentAt(event)
                                         : value.isNumber()  ? std::optional(Moment{value.real()})
                                                             : std::nullopt;
    return moment && std::abs(moment->instant) < year10000 ? moment : std::nullopt;
}

Moment TimeWords::momentOf(double instant) const {
    if (seen_ != nullptr)
        return {instant, seen_->place({instant + seen_->place({instant}).shift()}).offset};
    return time_.holdsDates() ? time_.momentNear(instant) : Moment{instant};
}

std::string TimeWords::date(Moment moment, bool withTime, std::optional<Moment> beside) const {
    if (!time_.holdsDates())
        return "time " + numberText(moment.instant);
    // QLocale takes longer for a date than all the rest of a finding does.
    constexpr auto months = std::to_array<std::string_view>(
        {"January", "February", "March", "April", "May", "June", "July", "August", "September",
         "October", "November", "December"});
    const std::chrono::year_month_day day = localDateOf(moment);
    std::string text;
    text.reserve(48);
    appendAll(text, weekdayName(static_cast<std::size_t>(moment.weekday())), ' ',
              static_cast<unsigned>(day.day()), ' ',
              months[static_cast<unsigned>(day.month()) - 1]);
    if (!beside || localDateOf(*beside).year() != day.year())
        appendAll(text, ' ', static_cast<int>(day.year()));
    if (withTime && !(moment.isMidnight() && (time_.hasBareDays || time_.holdsOnlyDays))) {
        const auto second = static_cast<int>(std::floor(moment.clock()) - moment.date());
        const auto twoDigits = [](int number) { return concat(number < 10 ? "0" : "", number); };
        appendAll(text, " at ", twoDigits(second / 3'600), ':', twoDigits(second / 60 % 60));
        if (second % 60 != 0)
            appendAll(text, ':', twoDigits(second % 60));
    }
    return text;
}

std::string TimeWords::gap(Moment earlier, Moment later, TimeUnit unit) const {
    const TimeSpan span{0, unit};
    const DayNumber first = dayNumberOf(earlier.clock());
    const DayNumber last = dayNumberOf(later.clock());
    if (const std::int64_t working =
            unit == TimeUnit::WorkingDays ? calendar_.workingDaysBetween(first, last) : 0;
        working > 0)
        return counted(static_cast<std::size_t>(working), "working day");
    if (span.goesByDates())
        return counted(static_cast<std::size_t>(std::abs(last - first)), "day");
    if (const double work =
            span.isElapsed() ? 0 : calendar_.workBetween(earlier.clock(), later.clock());
        work > 0)
        return hoursText(work) + " of working time";
    return durationText(later.instant - earlier.instant);
}

Moment TimeWords::due(Moment from, TimeSpan span) const {
    if (span.isElapsed())
        return momentOf(from.instant + span.seconds());
    if (!span.goesByDates() && time_.zone)
        return momentOf(calendar_.afterWork(from.instant, span.seconds(), *time_.zone));
    const double clock =
        span.goesByDates()
            ? static_cast<double>(calendar_.dueDay(dayNumberOf(from.clock()), span) * secondsPerDay)
            : calendar_.afterWork(from.clock(), span.seconds());
    return {clock - from.shift(), from.offset};
}

} // namespace dltl::core
