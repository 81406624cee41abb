#include "log/import/time_options.h"

#include "base/number_text.h"
#include "base/text.h"
#include "calendar/seen_offsets.h"
#include "calendar/time_zone.h"
#include "log/display.h"
#include "log/import/assembly.h"
#include "table/dates/dates.h"

#include <cmath>
#include <limits>

namespace dltl::core {
namespace {

void reportChangesOfClocks(const Column& column, const TimeZone& zone, ImportReport& report) {
    std::size_t skipped = 0;
    std::size_t repeated = 0;
    for (EventIndex row = 0; row < column.rowCount(); ++row) {
        const std::optional<Moment> cell = column.momentAt(row);
        // A day without a time is no fault, though some zones change their clocks at midnight.
        if (!cell || cell->offset != noOffset || cell->instant == cell->date())
            continue;
        skipped += zone.whenClocksShow(cell->instant).clock() - cell->instant >= 1 ? 1 : 0;
        repeated += zone.repeats(cell->instant) ? 1 : 0;
    }
    if (skipped > 0)
        report.warn(ImportReport::Topic::DateFormat,
                    compose(cited(column.name), " has ", counted(skipped, "time"),
                            " that the clocks skipped, moved forward with them; check the ",
                            optionFlag("time-zone")),
                    skipped);
    if (repeated > 0)
        report.warn(ImportReport::Topic::DateFormat,
                    concat(cited(column.name), " has ", counted(repeated, "time"),
                           " that the clocks showed twice, read as the first"),
                    repeated);
}

void placeDates(Column& column, const auto& zone) {
    for (Value& value : column.values)
        if (const std::optional<Moment> cell = value.moment())
            value = Value::ofDate(zone.place(*cell));
    Offsets offsets;
    for (EventIndex row = 0; row < column.numbers.size(); ++row) {
        if (const std::optional<Moment> cell = column.momentAt(row)) {
            const Moment local = zone.place(*cell);
            column.numbers[row] = local.instant;
            offsets.set(row, local.offset, column.numbers.size());
        }
    }
    column.offsets = std::move(offsets);
}

bool hasOffset(const Column& column, bool (*test)(Offset)) {
    return test(column.offsets.common.value_or(0)) ||
           std::ranges::any_of(column.offsets.each, test) ||
           std::ranges::any_of(column.values, [&](Value value) {
               return test(value.moment().value_or(Moment{0, 0}).offset);
           });
}

/// As UTC, a due date without an offset would be hours away from the times that it is compared
/// with.
void fillInOffsets(const std::vector<Column*>& columns, ImportReport& report) {
    std::vector<Column*> plain;
    bool hasShift = false;
    for (Column* column : columns) {
        hasShift =
            hasShift || hasOffset(*column, [](Offset it) { return it != noOffset && it != 0; });
        if (hasOffset(*column, [](Offset it) { return it == noOffset; }))
            plain.push_back(column);
    }
    if (!hasShift || plain.empty())
        return;
    std::vector<Moment> dates;
    for (const Column* column : columns)
        for (EventIndex row = 0; row < column->rowCount(); ++row)
            dates.push_back(column->momentAt(row).value_or(Moment()));
    const SeenOffsets seen(std::move(dates));
    std::vector<std::string> names;
    for (Column* column : plain) {
        placeDates(*column, seen);
        names.push_back(column->name);
    }
    report.note(ImportReport::Topic::DateFormat,
                concat("dates without an offset in ", citedList(names),
                       " get that of the nearest date that has one"));
}

Failure unreadableAsOf(const std::string& text, std::string_view wanted) {
    return Failure(compose(optionFlag("as-of"), " takes ", wanted, ", not ", cited(text)));
}

constexpr std::string_view asOfDates = "a date or time such as 2024-03-31 or '2024-03-31 18:00'";

double asOfInstant(const std::string& text, const Column& time) {
    if (!time.holdsDates()) {
        const std::optional<double> number = parseFloat(text);
        if (!number || !std::isfinite(*number))
            throw unreadableAsOf(text,
                                 concat("a number, since ", cited(time.name), " holds no dates"));
        return *number;
    }
    const DateReadings date = readDate(text);
    if (!date.certain)
        throw unreadableAsOf(text, asOfDates);
    if (date.offset != noOffset)
        return *date.certain;
    if (date.hasTime)
        return time.whenClocksShow(*date.certain).instant;
    return std::nextafter(time.whenClocksShow(*date.certain + secondsPerDay).instant,
                          -std::numeric_limits<double>::infinity());
}

/// Keeps the events that do not come later, and returns their rows. An event with no time goes with
/// the one before it.
std::vector<EventIndex> cutTraces(Traces& traces, const Column& time,
                                  const std::function<bool(EventIndex)>& comesLater) {
    std::vector<EventIndex> rows;
    Traces kept{.starts = {0}, .storage = traces.storage};
    std::vector<std::optional<std::uint32_t>> places(traces.ids.size());
    for (std::size_t trace = 0; trace < traces.ids.size(); ++trace) {
        bool isLater = false;
        for (EventIndex event = traces.starts[trace]; event < traces.starts[trace + 1]; ++event) {
            if (time.at(event).isNumber())
                isLater = comesLater(event);
            if (!isLater)
                rows.push_back(event);
        }
        if (rows.size() == kept.starts.back())
            continue;
        places[trace] = static_cast<std::uint32_t>(kept.ids.size());
        kept.ids.push_back(traces.ids[trace]);
        kept.starts.push_back(static_cast<EventIndex>(rows.size()));
    }
    for (const std::uint32_t trace : traces.fileOrder)
        if (const std::optional<std::uint32_t> place = places[trace])
            kept.fileOrder.push_back(*place);
    for (std::size_t i = 0; i < rows.size() && !traces.placesInFile.empty(); ++i)
        kept.placesInFile.push_back(traces.placesInFile[rows[i]]);
    for (std::size_t i = 0; i < rows.size() && !traces.sourceRows.empty(); ++i)
        kept.sourceRows.push_back(traces.sourceRows[rows[i]]);
    kept.sourceRowCount = traces.sourceRowCount;
    traces = std::move(kept);
    return rows;
}

} // namespace

void checkTimeOptions(const ImportOptions& options) {
    if (!options.timeZone.empty())
        TimeZone::named(options.timeZone);
    if (!options.asOf.empty() && !readDate(options.asOf).certain && !parseFloat(options.asOf))
        throw unreadableAsOf(options.asOf, asOfDates);
}

void applyTimeZone(std::initializer_list<std::vector<Column>*> tables, const ImportOptions& options,
                   ImportReport& report) {
    const std::shared_ptr<const TimeZone> zone =
        options.timeZone.empty() ? nullptr : TimeZone::named(options.timeZone);
    std::vector<Column*> dated;
    for (std::vector<Column>* columns : tables) {
        for (Column& column : *columns) {
            column.zone = zone; // Text may hold dates too.
            if (column.type == ColumnType::Date || column.type == ColumnType::Mixed)
                dated.push_back(&column);
        }
    }
    if (!zone)
        return fillInOffsets(dated, report);
    for (Column* column : dated) {
        column->hadOffsets = !hasOffset(*column, [](Offset it) { return it == noOffset; });
        reportChangesOfClocks(*column, *zone, report);
        placeDates(*column, *zone);
    }
}

void applyAsOf(Origin& origin, Traces& traces, std::vector<Column>& columns,
               const ImportOptions& options, ImportReport& report) {
    if (options.asOf.empty())
        return;
    const auto time = std::ranges::find_if(columns, [&](const Column& column) {
        return column.type != ColumnType::Atom &&
               columnHasRole(column.name, Role::Time, origin.roles);
    });
    if (time == columns.end())
        throw Failure(compose(optionFlag("as-of"), " needs times, but this log has none"));
    const double asOf = asOfInstant(options.asOf, *time);
    origin.asOf = asOf;
    const std::string when = timeText(*time, asOf);
    const std::size_t eventCount = traces.starts.back();
    const std::size_t traceCount = traces.ids.size();
    const DateReadings given = time->holdsDates() ? readDate(options.asOf) : DateReadings();
    Traces uncut = traces;
    // Where offsets differ, a day ends for each event by its own clock.
    const std::vector<EventIndex> rows = cutTraces(traces, *time, [&](EventIndex event) {
        const std::optional<Moment> local = time->momentAt(event);
        return local && given.certain && !given.hasTime ? local->date() > *given.certain
                                                        : time->at(event).real() > asOf;
    });
    if (rows.empty())
        throw Failure(compose(optionFlag("as-of"),
                              " would leave out every event, since all come after ", when));
    const std::size_t later = eventCount - rows.size();
    const std::size_t laterTraces = traceCount - traces.ids.size();
    report.note(ImportReport::Topic::DroppedEvents,
                concat("as of ", when, ": left out ", counted(later, "later event"),
                       laterTraces > 0
                           ? concat(", and with them ", counted(laterTraces, "whole case"))
                           : ""),
                later);
    if (later == 0)
        return;
    origin.uncut = std::make_shared<const EventLog>(origin, std::move(uncut), columns);
    gatherRows(columns, rows, 1);
    for (Column& column : columns)
        if (column.type == ColumnType::Atom) // These do not mark missing values.
            column.missing = {};
}

} // namespace dltl::core
