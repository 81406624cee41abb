#include "log/mapping/event_rows.h"

#include "log/import/assembly.h"
#include "log/plain_values.h"
#include "table/name_hints.h"

namespace dltl::core {
namespace {

using Topic = ImportReport::Topic;

void dropRows(const Table& table, std::string_view what,
              const std::function<bool(EventIndex)>& lacks, BitVector& kept, ImportReport& report) {
    const Occurrences rows = table.lines.where([&](std::size_t row) {
        const bool drops = kept[row] && lacks(static_cast<EventIndex>(row));
        if (drops)
            kept.assign(row, row + 1, false);
        return drops;
    });
    if (rows.count() > 0)
        report.warn(
            Topic::DroppedEvents,
            compose("dropped ", counted(rows.count(), "row"), ' ', what, ": ", rows.places()),
            rows.count());
}

/// Such a row has no time, and at most a count where the activity would be.
void dropTotals(const Mapping& mapping, BitVector& kept) {
    const Column& cases = *mapping.find(Role::Case);
    const Column* activities = mapping.find(Role::Activity);
    const Column* time = activities != nullptr ? mapping.find(Role::Time) : nullptr;
    if ((time != nullptr && !time->hasMissing()) ||
        std::ranges::none_of(cases.values, labelsTotal, &Value::text))
        return;
    const auto isTotal = [&](EventIndex row) {
        return (time == nullptr || time->missing[row]) && labelsTotal(cases.at(row).text()) &&
               (activities == nullptr || activities->codes[row] == 0 ||
                numberIn(activities->at(row).text()));
    };
    dropRows(mapping.table, "of totals", isTotal, kept, mapping.report);
}

/// A report may print each id once, and leave it blank for the case's other events.
void refuseIdsGivenOnce(const Mapping& mapping, std::size_t blanks) {
    const Column& cases = *mapping.find(Role::Case);
    const Column* activities = mapping.find(Role::Activity);
    const std::size_t ids = cases.values.size() - 1;
    if (activities == nullptr || ids < 2 || ids + blanks != cases.codes.size())
        return;
    const Occurrences events = mapping.table.lines.where(
        [&](std::size_t row) { return cases.codes[row] == 0 && activities->codes[row] != 0; });
    if (events.count() >= ids)
        throw Failure(concat(cited(cases.name), " seems to have each id only in its case's first ",
                             "row; fill the ids down, so that every row has one"),
                      events.firstPlace());
}

} // namespace

void dropRowsOfNoCase(const Mapping& mapping, BitVector& kept) {
    const Column& cases = *mapping.find(Role::Case);
    if (const std::size_t blanks = std::ranges::count(cases.codes, 0U); blanks > 0) {
        refuseIdsGivenOnce(mapping, blanks);
        dropRows(
            mapping.table, "with no case id", [&](EventIndex row) { return cases.codes[row] == 0; },
            kept, mapping.report);
    }
    dropTotals(mapping, kept);
}

void checkEventRows(const Mapping& mapping, BitVector& kept) {
    const Table& table = mapping.table;
    const Column& activities = *mapping.find(Role::Activity);
    const Column* time = mapping.find(Role::Time);
    const Column* start = mapping.find(Role::Start);
    const bool lacksTimes = time != nullptr && time->hasMissing();
    if (lacksTimes)
        dropRows(
            table, "with neither an activity nor a time",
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

} // namespace dltl::core
