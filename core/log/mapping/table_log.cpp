#include "log/mapping/table_log.h"

#include "log/import/assembly.h"
#include "log/import/implied_dates.h"
#include "log/import/lifecycle_filter.h"
#include "log/import/lifecycle_starts.h"
#include "table/name_hints.h"
#include "log/import/time_options.h"
#include "log/mapping/case_groups.h"
#include "log/mapping/case_ids.h"
#include "log/mapping/duplicates.h"
#include "log/mapping/milestones.h"
#include "log/mapping/other_roles.h"
#include "log/mapping/spellings.h"
#include "log/mapping/time_roles.h"

#include <utility>

namespace dltl::core {
namespace {

using Topic = ImportReport::Topic;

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

void dropRowsWithoutCase(const Mapping& mapping, BitVector& kept) {
    const Column& cases = *mapping.find(Role::Case);
    if (std::ranges::find(cases.codes, 0U) != cases.codes.end())
        dropRows(
            mapping.table, "no case id", [&](EventIndex row) { return cases.codes[row] == 0; },
            kept, mapping.report);
}

/// Drops the rows that are no events, such as a total, and says what the others lack.
void checkRows(const Mapping& mapping, BitVector& kept) {
    const Table& table = mapping.table;
    const Column& activities = *mapping.find(Role::Activity);
    const Column* time = mapping.find(Role::Time);
    const Column* start = mapping.find(Role::Start);
    const bool lacksTimes = time != nullptr && time->hasMissing();
    dropRowsWithoutCase(mapping, kept);
    if (lacksTimes)
        dropRows(
            table, "neither an activity nor a time",
            [&](EventIndex row) { return activities.codes[row] == 0 && time->missing[row]; }, kept,
            mapping.report);
    if (!kept.any())
        throw Failure(concat("the log is empty: no row is an event with a case id in ",
                             cited(mapping.find(Role::Case)->name)));
    if (std::ranges::find(activities.codes, 0U) != activities.codes.end())
        reportMissingActivities(activities, table.lines, kept, mapping.report);
    if (const Occurrences rows = lacksTimes ? rowsMissing(*time, table.lines, kept) : Occurrences();
        rows.count() > 0)
        mapping.report.warn(Topic::MissingValues,
                            compose(counted(rows.count(), "event"), " with no time, each ",
                                    start != nullptr ? "placed by its start or else " : "",
                                    "kept behind the one before it in its case: ", rows.places()),
                            rows.count());
}

/// Settles the roles. Returns whether the rows were milestones, which have become events.
bool mapColumns(Mapping& mapping, int threads) {
    for (const std::size_t column : mapping.where([&](std::size_t it) {
             const bool isTime = &mapping[it] == mapping.find(Role::Time) ||
                                 &mapping[it] == mapping.find(Role::Start);
             return !mapping.givenTypes[it] &&
                    (isTime ||
                     (!mapping.playsRole(it) && mayHoldCompactDates(mapping.names[it])));
         }))
        readCompactDates(mapping[column], mapping.report);
    const TimesOfDay clocks(mapping);
    for (const std::size_t column :
         mapping.where([&](std::size_t it) { return !clocks.holdsClocks(it); }))
        dropPlaceholderDates(mapping[column], mapping.report);
    findCase(mapping);
    if (!mapping.roles.contains(Role::Activity)) {
        mergeSpellings(mapping);
        BitVector kept(mapping.table.rowCount, true);
        dropRowsWithoutCase(mapping, kept);
        unfoldMilestones(mapping, clocks, std::move(kept), threads);
        return true;
    }
    findTimeAndStart(mapping, clocks);
    findResource(mapping);
    if (mapping.roles.contains(Role::Resource))
        refuseRoundedIds(mapping, mapping.roles.at(Role::Resource));
    mergeSpellings(mapping);
    findLifecycle(mapping);
    return false;
}

/// One of several files may name such a column otherwise, and its rows would then be lost.
void refuseFilesLackingRoles(const Mapping& mapping) {
    for (const Role role : {Role::Case, Role::Activity, Role::Time})
        if (const Column* column = mapping.find(role);
            column != nullptr && mapping.table.sourceLacking.contains(column->name))
            throw Failure(concat(mapping.table.sourceLacking.at(column->name), " lacks ",
                                 cited(column->name), ", which is the log's ",
                                 roleNames[static_cast<std::size_t>(role)].alias,
                                 "; give that column one name in all files"));
}

void deriveStarts(Mapping& mapping) {
    if (mapping.roles.contains(Role::Start) || !mapping.options.startColumn.empty())
        return;
    const Column& cases = *mapping.find(Role::Case);
    if (std::optional<Column> starts =
            startsOfPairs(mapping.table.columns,
                          {mapping.find(Role::Activity), mapping.find(Role::Time),
                           mapping.find(Role::Lifecycle), mapping.find(Role::Resource)},
                          [&](EventIndex row) { return cases.codes[row]; }))
        mapping.roles[Role::Start] = mapping.append(std::move(*starts));
}

} // namespace

LoadedLog logOfTable(const std::string& path, Table table, const LoadOptions& options, Job& job,
                     ImportReport report) {
    Mapping mapping(table, options.import, report);
    // A spreadsheet's trailing separators make columns with no name and no value.
    for (std::size_t last = table.columns.size() - 1;
         last > 0 && table.header[last].empty() && mapping.filledCount(last) == 0 &&
         !mapping.playsRole(last);
         --last)
        mapping.remove(last);
    const bool areMilestones = mapColumns(mapping, options.threads);
    refuseFilesLackingRoles(mapping);
    job.throwIfCancelled();
    applyTimeZone({&table.columns}, options.import, report);
    deriveStarts(mapping);
    BitVector kept = rowsWithLifecycle(mapping.find(Role::Lifecycle), options.import.lifecycle,
                                       table.rowCount, report);
    checkRows(mapping, kept);

    auto [traces, rows] = groupByCase(*mapping.find(Role::Case), kept, report);
    const OrderColumns order{mapping.find(Role::Time), mapping.find(Role::Start),
                             findSorting(mapping)};
    TimeSurvey survey = surveyTimes(traces, rows, order.time, options.threads);
    if (areMilestones) {
        survey.falls = 0; // Ties go by the order of the columns, whatever that is.
    } else {
        const BitVector duplicates =
            duplicateRows(table, order.time, traces, rows, survey, options.threads);
        reportDuplicates(table, duplicates, options.import, report);
        if (options.import.dropsDuplicates && duplicates.any()) {
            removeRows(duplicates, traces, rows);
            survey = surveyTimes(traces, rows, order.time, options.threads);
        }
    }
    orderEvents(traces, rows, order, survey, options, report);
    job.throwIfCancelled();
    gatherRows(table.columns, std::exchange(rows, {}), options.threads);

    Origin origin{path, LogFormat::Table};
    for (const auto& [role, column] : mapping.roles)
        origin.roles[role] = table.columns[column].name;
    return assembleLog(std::move(origin), std::move(traces), std::move(table.columns), options, job,
                       std::move(report));
}

} // namespace dltl::core
