#include "insight/time_words.h"

#include "base/text.h"
#include "log/display.h"

#include <QDate>
#include <QLocale>

namespace dltl::core {
namespace {

QDate localDateOf(Moment moment) {
    return QDate(1970, 1, 1).addDays(dayNumberOf(moment.clock()));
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

std::optional<Moment> TimeWords::momentAt(const Column& column, EventIndex event) {
    constexpr double year10000 = 253'402'300'800;
    const Value value = column.at(event);
    const std::optional<Moment> moment = column.holdsDates() ? column.momentAt(event)
                                         : value.isNumber()  ? std::optional(Moment{value.real()})
                                                             : std::nullopt;
    return moment && std::abs(moment->instant) < year10000 ? moment : std::nullopt;
}

Moment TimeWords::momentOf(double instant) const {
    return time_.holdsDates() ? time_.momentNear(instant) : Moment{instant};
}

std::string TimeWords::date(Moment moment, bool withTime, std::optional<Moment> beside) const {
    if (!time_.holdsDates())
        return "time " + numberText(moment.instant);
    const QDate day = localDateOf(moment);
    const std::string whole = dateText({std::floor(moment.instant), moment.offset});
    std::string_view clock = splitFirstWord(whole).second;
    removeSuffix(clock, ":00");
    return concat(QLocale::c()
                      .toString(day, beside && localDateOf(*beside).year() == day.year()
                                         ? "dddd d MMMM"
                                         : "dddd d MMMM yyyy")
                      .toStdString(),
                  withTime && !(moment.isMidnight() && (time_.hasBareDays || time_.holdsOnlyDays))
                      ? concat(" at ", clock)
                      : "");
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
