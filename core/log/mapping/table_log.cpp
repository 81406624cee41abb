#include "log/mapping/table_log.h"

#include "base/ranges.h"
#include "base/text.h"
#include "log/import/assembly.h"
#include "log/import/lifecycle_filter.h"
#include "log/import/time_options.h"
#include "log/mapping/case_groups.h"
#include "log/mapping/roles.h"
#include "log/mapping/usual_names.h"
#include "table/dates/dates.h"

#include <cmath>

namespace dltl::core {
namespace {

using Topic = ImportReport::Topic;

/// A stable sort, in which an event with no time stays behind the one before it in the file.
/// Returns whether anything moved.
bool sortByTime(std::span<EventIndex> rows, const Column& time,
                std::vector<std::pair<double, EventIndex>>& keyed) {
    keyed.clear();
    double latest = -std::numeric_limits<double>::infinity();
    for (const EventIndex row : rows) {
        if (const Value value = time.at(row); value.isNumber())
            latest = value.real();
        keyed.emplace_back(latest, row);
    }
    if (std::is_sorted(keyed.begin(), keyed.end()))
        return false;
    std::sort(keyed.begin(), keyed.end());
    std::transform(keyed.begin(), keyed.end(), rows.begin(),
                   [](const auto& it) { return it.second; });
    return true;
}

void sortTraces(const Traces& traces, std::vector<EventIndex>& rows, const Column& time,
                ImportReport& report) {
    std::vector<std::pair<double, EventIndex>> scratch;
    std::vector<std::string> examples;
    std::size_t reordered = 0;
    for (std::size_t trace = 0; trace < traces.ids.size(); ++trace) {
        const std::span<EventIndex> events(rows.data() + traces.starts[trace],
                                           rows.data() + traces.starts[trace + 1]);
        if (sortByTime(events, time, scratch) && ++reordered <= 3)
            examples.emplace_back(traces.ids[trace]);
    }
    if (reordered > 0)
        report.note(Topic::ReorderedCases,
                    concat("sorted by time, which reordered ", counted(reordered, "case"),
                           reordered > examples.size() ? ", such as " : ": ", citedList(examples)),
                    reordered);
}

/// Spreadsheets often have the day in one column and the time of day in the next.
void addTimeOfDay(Column& days, const std::vector<Column>& columns, ImportReport& report) {
    if (days.type != ColumnType::Date)
        return;
    for (EventIndex row = 0; row < days.numbers.size(); ++row)
        if (const Moment day = days.momentAt(row).value_or(Moment()); day.clock() != day.date())
            return;
    for (const Column& clock : columns) {
        if (clock.type != ColumnType::Text || !proposeRoles({clock.name}).contains(Role::Time))
            continue;
        std::vector<std::optional<Moment>> seconds;
        for (const Value text : clock.values) {
            const DateReadings read =
                readDate(concat("1970-01-01 ", text.is(Value::Kind::None) ? "00:00" : text.text()));
            seconds.push_back(read.moment(read.certain));
        }
        if (seconds.size() == 1 ||
            std::ranges::any_of(seconds, [](const auto& it) { return !it; })) {
            report.warn(Topic::UnreadableValues,
                        concat(cited(days.name), " has no time of day, and ", cited(clock.name),
                               " cannot be read as one"));
            continue;
        }
        Offsets offsets;
        for (EventIndex row = 0; row < days.numbers.size(); ++row) {
            const std::optional<Moment> day = days.momentAt(row);
            if (!day)
                continue;
            const Moment time = seconds[clock.codes[row]].value_or(Moment());
            const bool hasOwnOffset = time.offset != noOffset;
            days.numbers[row] = (hasOwnOffset ? day->clock() : day->instant) + time.instant;
            offsets.set(row, hasOwnOffset ? time.offset : day->offset, days.numbers.size());
        }
        days.offsets = std::move(offsets);
        return report.note(Topic::Columns, concat("added the time of day in ", cited(clock.name),
                                                  " to the dates of ", cited(days.name)));
    }
}

void dropRows(const Table& table, std::string_view lacking,
              const std::function<bool(EventIndex)>& lacks, BitVector& kept, ImportReport& report) {
    const Occurrences rows = table.lines.where([&](std::size_t row) {
        const bool drops = kept[row] && lacks(static_cast<EventIndex>(row));
        if (drops)
            kept.assign(row, row + 1, false);
        return drops;
    });
    if (rows.count() > 0)
        report.warn(Topic::DroppedEvents,
                    compose("dropped ", counted(rows.count(), "row"), " with ", lacking, ": ",
                            rows.places()),
                    rows.count());
}

/// Drops the rows that are no events, such as a total, and says what the others lack.
void checkRows(const std::map<Role, const Column*>& roles, const Table& table, BitVector& kept,
               ImportReport& report) {
    const Column& cases = *roles.at(Role::Case);
    const Column& activities = *roles.at(Role::Activity);
    dropRows(
        table, "no case id", [&](EventIndex row) { return cases.codes[row] == 0; }, kept, report);
    if (roles.contains(Role::Time) && roles.at(Role::Time)->hasMissing())
        dropRows(
            table, "neither an activity nor a time",
            [&](EventIndex row) {
                return activities.codes[row] == 0 && roles.at(Role::Time)->missing[row];
            },
            kept, report);
    if (!kept.any())
        throw Failure(
            concat("the log is empty: no row is an event with a case id in ", cited(cases.name)));
    reportMissingActivities(*roles.at(Role::Activity), table.lines, kept, report);
    if (!roles.contains(Role::Time) || !roles.at(Role::Time)->hasMissing())
        return;
    if (const Occurrences rows = rowsMissing(*roles.at(Role::Time), table.lines, kept);
        rows.count() > 0)
        report.warn(Topic::MissingValues,
                    compose(counted(rows.count(), "event"),
                            " with no time, each kept behind the one before it in its case: ",
                            rows.places()),
                    rows.count());
}

} // namespace

LoadedLog logOfTable(const std::string& path, Table table, const LoadOptions& options, Job& job,
                     ImportReport report) {
    std::vector<Column>& columns = table.columns;
    const Roles places = rolesByName(transformed(columns, &Column::name), options.import);
    Origin origin{path, LogFormat::Csv};
    std::map<Role, const Column*> roles;
    for (const auto& [role, index] : places) {
        origin.roles[role] = columns[index].name;
        roles[role] = &columns[index];
    }
    const Column* time = roles.contains(Role::Time) ? roles.at(Role::Time) : nullptr;
    if (time != nullptr && time->isCoded())
        throw Failure(concat(cited(time->name),
                             " cannot be the time column, because it is text such as a case id"));
    if (time != nullptr)
        addTimeOfDay(columns[places.at(Role::Time)], columns, report);
    applyTimeZone({&columns}, options.import, report);
    BitVector kept =
        rowsWithLifecycle(roles.contains(Role::Lifecycle) ? roles.at(Role::Lifecycle) : nullptr,
                          options.import.lifecycle, table.rowCount, report);
    checkRows(roles, table, kept, report);

    auto [traces, rows] = groupByCase(*roles.at(Role::Case), kept, report);
    if (time != nullptr)
        sortTraces(traces, rows, *time, report);
    gatherRows(columns, rows, options.threads);

    // A spreadsheet's trailing separators make columns with no name and no value.
    while (table.header[columns.size() - 1].empty() &&
           columns.back().missing.count() == rows.size())
        columns.pop_back();
    return assembleLog(std::move(origin), std::move(traces), std::move(columns), options, job,
                       std::move(report));
}

} // namespace dltl::core
