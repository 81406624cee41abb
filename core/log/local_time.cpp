// The local time of a column's dates.
#include "calendar/time_zone.h"
#include "log/event_log.h"
#include "log/plain_values.h"

#include <limits>

namespace dltl::core {
namespace {

/// That of the cell for which `distanceOf` is least.
template <typename Distance>
Offset nearestOffset(const Column& column, const Distance& distanceOf) {
    Offset offset = column.offsets.common.value_or(noOffset);
    double least = std::numeric_limits<double>::infinity();
    const std::size_t count = column.isCoded() ? column.codes.size() : column.offsets.each.size();
    for (EventIndex event = 0; event < count; ++event) {
        if (const std::optional<Moment> cell = column.momentAt(event);
            cell && distanceOf(*cell) < least) {
            least = distanceOf(*cell);
            offset = cell->offset;
        }
    }
    return offset;
}

} // namespace

double localPart(Moment moment, DatePart part) {
    return part == DatePart::Clock     ? moment.clock()
           : part == DatePart::Date    ? moment.date()
           : part == DatePart::Weekday ? moment.weekday()
                                       : moment.hour();
}

std::optional<Moment> Column::momentAt(EventIndex event) const {
    if (isCoded())
        return values[codes[event]].moment();
    if (type != ColumnType::Date || (hasMissing() && missing[event]))
        return std::nullopt;
    return Moment{numbers[event], offsets[event]};
}

Moment Column::momentNear(double instant) const {
    if (zone)
        return zone->at(instant);
    return {instant,
            nearestOffset(*this, [&](Moment cell) { return std::abs(cell.instant - instant); })};
}

Moment Column::whenClocksShow(double clock) const {
    if (zone)
        return zone->whenClocksShow(clock);
    Moment moment{
        clock, nearestOffset(*this, [&](Moment cell) { return std::abs(cell.clock() - clock); })};
    moment.instant -= moment.shift();
    return moment;
}

const Column& EventLog::datePart(const Column& dates, DatePart part) const {
    const bool hasOffsets =
        dates.isCoded() || !dates.offsets.each.empty() || Moment{0, dates.offsets[0]}.shift() != 0;
    if (part == DatePart::Clock && !hasOffsets)
        return dates; // NOLINT(bugprone-return-const-ref-from-parameter): it is one of this log's.
    const PlainValues* texts = dates.holdsDates() ? nullptr : &plainValuesOf(dates);
    const std::lock_guard lock(mutex_);
    if (const auto known = dateParts_.find({&dates, part}); known != dateParts_.end())
        return known->second;
    Column made{.name = dates.name,
                .type = part <= DatePart::Date ? ColumnType::Date : ColumnType::Integer,
                .missing = dates.missing,
                .partOf = &dates,
                .part = part};
    if (texts != nullptr) { // It stays coded, so that a stray cell stays unknown.
        made.type = ColumnType::Mixed;
        made.hasMixedDates = part <= DatePart::Date;
        made.codes = dates.codes;
        made.values = texts->asOperand;
        for (Value& value : made.values)
            if (const std::optional<Moment> date = value.moment())
                value = Value::ofFloat(localPart(*date, part));
        return dateParts_[{&dates, part}] = std::move(made);
    }
    made.numbers.reserve(eventCount());
    for (EventIndex event = 0; event < eventCount(); ++event)
        made.numbers.push_back(localPart(dates.momentAt(event).value_or(Moment()), part));
    return dateParts_[{&dates, part}] = std::move(made);
}

} // namespace dltl::core
