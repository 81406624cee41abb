#include "table/column.h"

#include "calendar/time_zone.h"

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

std::string_view Column::shownSpelling(std::string_view text) const {
    if (!spellings)
        return text;
    const auto found = spellings->find(text);
    return found == spellings->end() ? text : std::string_view(found->second);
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

Column Column::withoutCells() const {
    return {.name = name,
            .type = type,
            .values = values,
            .xesCells = xesCells,
            .storage = storage,
            .isDerived = isDerived,
            .isOfEvents = isOfEvents,
            .hasMixedDates = hasMixedDates,
            .holdsOnlyDays = holdsOnlyDays,
            .hasBareDays = hasBareDays,
            .hadOffsets = hadOffsets,
            .spellings = spellings,
            .unit = unit,
            .pseudonyms = pseudonyms,
            .zone = zone,
            .partOf = partOf,
            .part = part};
}

void Column::setMissing(std::size_t row) {
    if (!hasMissing())
        missing = BitVector(rowCount());
    missing.set(row);
    if (!isCoded())
        numbers[row] = 0;
}

std::uint64_t Column::keyAt(std::size_t row) const {
    if (isCoded())
        return values[codes[row]].is(Value::Kind::None) ? noCell : codes[row];
    return hasMissing() && missing[row] ? noCell : std::bit_cast<std::uint64_t>(numbers[row]);
}

} // namespace dltl::core
