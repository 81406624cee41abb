#include "log/mapping/table_log.h"

#include "log/import/assembly.h"
#include "log/import/implied_dates.h"
#include "log/import/lifecycle_filter.h"
#include "log/import/lifecycle_starts.h"
#include "log/import/time_options.h"
#include "log/mapping/case_groups.h"
#include "log/mapping/case_ids.h"
#include "log/mapping/duplicates.h"
#include "log/mapping/event_rows.h"
#include "log/mapping/joined_files.h"
#include "log/mapping/milestones.h"
#include "log/mapping/other_roles.h"
#include "log/mapping/spellings.h"
#include "log/mapping/time_roles.h"
#include "table/name_hints.h"

#include <utility>

namespace dltl::core {
namespace {

/// Settles the roles. Returns whether the rows were milestones, which have become events.
bool mapColumns(Mapping& mapping, int threads, const Job& job) {
    for (const std::size_t column : mapping.where([&](std::size_t it) {
             const bool isTime = &mapping[it] == mapping.find(Role::Time) ||
                                 &mapping[it] == mapping.find(Role::Start);
             return !mapping.givenTypes[it] &&
                    (isTime || (!mapping.playsRole(it) && mayHoldCompactDates(mapping.names[it])));
         }))
        readCompactDates(mapping[column], mapping.report);
    const TimesOfDay clocks(mapping);
    for (const std::size_t column :
         mapping.where([&](std::size_t it) { return !clocks.holdsClocks(it); }))
        dropPlaceholderDates(mapping[column], mapping.report);
    findCase(mapping);
    if (!mapping.roles.contains(Role::Activity)) {
        BitVector kept(mapping.table.rowCount, true);
        dropRowsOfNoCase(mapping, kept);
        checkJoinedFiles(mapping, kept, job);
        unfoldMilestones(mapping, clocks, std::move(kept), threads);
        mergeSpellings(mapping);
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

/// That of a frame's times, unless another of its columns has another.
std::string ownZone(const Table& table, const Column* time, ImportReport& report) {
    if (table.zones.size() != 1 || time == nullptr || time->type != ColumnType::Date ||
        !time->anyDate([](Moment it) { return it.offset != noOffset; }))
        return {};
    // Many libraries convert to UTC as they read, and so move events to other days.
    if (const std::string& zone = *table.zones.begin(); zone == "UTC" || zone == "Etc/UTC")
        report.warn(ImportReport::Topic::DateFormat,
                    compose(cited(time->name),
                            " is in UTC, so days and hours are those of UTC; name the local zone, "
                            "or UTC, with ",
                            optionFlag("time-zone")),
                    1);
    return *table.zones.begin();
}

} // namespace

LoadedLog logOfTable(Origin origin, Table table, LoadOptions options, Job& job,
                     ImportReport report) {
    Mapping mapping(table, options.import, report);
    // A spreadsheet's trailing separators make columns with no name and no value.
    for (std::size_t last = table.columns.size() - 1;
         last > 0 && table.header[last].empty() && mapping.filledCount(last) == 0 &&
         !mapping.playsRole(last);
         --last)
        mapping.remove(last);
    const std::size_t sourceRowCount = table.rowCount;
    const bool areMilestones = mapColumns(mapping, options.threads, job);
    refuseFilesLackingRoles(mapping);
    job.throwIfCancelled();
    if (options.import.timeZone.empty())
        options.import.timeZone = ownZone(table, mapping.find(Role::Time), report);
    applyTimeZone({&table.columns}, options.import, report);
    deriveStarts(mapping);
    BitVector kept = rowsWithLifecycle(mapping.find(Role::Lifecycle), options.import.lifecycle,
                                       table.rowCount, report);
    if (!areMilestones) {
        dropRowsOfNoCase(mapping, kept);
        checkEventRows(mapping, kept);
        checkJoinedFiles(mapping, kept, job);
    }

    auto [traces, rows] = groupByCase(*mapping.find(Role::Case), kept, options.threads, report);
    const OrderColumns order{mapping.find(Role::Time), mapping.find(Role::Start),
                             findSorting(mapping)};
    if (!table.isOrdered && order.sorting == nullptr &&
        (order.time == nullptr || options.import.order == "file"))
        throw Failure(compose("a server gives its rows in any order, and nothing here sorts the "
                              "events; name a column with ",
                              optionFlag("order-by"), ", or give a ", optionFlag("query"),
                              " with ORDER BY"));
    const std::vector<std::size_t> fileEnds = table.lines.sourceEnds();
    TimeSurvey survey = surveyTimes(traces, rows, order.time, options.threads, fileEnds);
    if (areMilestones) {
        survey.falls = 0; // Ties go by the order of the columns, whatever that is.
    } else {
        const BitVector duplicates =
            duplicateRows(table, order.time, traces, rows, survey, options.threads);
        reportDuplicates(table, duplicates, options.import, report);
        if (options.import.dropsDuplicates && duplicates.any()) {
            removeRows(duplicates, traces, rows);
            survey = surveyTimes(traces, rows, order.time, options.threads, fileEnds);
        }
    }
    origin.ordering = orderEvents(traces, rows, order, survey, options, report);
    job.throwIfCancelled();
    gatherRows(table.columns, rows, options.threads);
    const bool isReversed = origin.ordering.isByTime && survey.isNewestFirst();
    if (!options.keepsRows || areMilestones || isReversed || origin.ordering.hasTies)
        traces.placesInFile = placesOfRows(options.keepsRows ? rows : std::exchange(rows, {}),
                                           traces, order.time, isReversed, origin.ordering.hasTies);
    if (options.keepsRows) {
        for (std::size_t i = 0; areMilestones && i < rows.size(); ++i)
            rows[i] = table.sourceRows[rows[i]];
        traces.sourceRowCount = sourceRowCount;
        traces.sourceRows = std::move(rows);
    }
    origin.roles = mapping.namesOfRoles();
    return assembleLog(std::move(origin), std::move(traces), std::move(table.columns), options, job,
                       std::move(report));
}

} // namespace dltl::core
