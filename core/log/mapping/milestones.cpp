#include "log/mapping/milestones.h"

#include "log/import/assembly.h"
#include "log/mapping/duplicates.h"
#include "log/mapping/time_roles.h"
#include "table/dates/dates.h"
#include "table/raw_table.h"

namespace dltl::core {
namespace {

/// The rows that repeat an earlier one; nothing if two different rows have one case.
std::optional<BitVector> repeatedRows(const Mapping& mapping, const BitVector& kept) {
    const Column& cases = *mapping.find(Role::Case);
    std::vector<std::optional<EventIndex>> firstRows(cases.values.size());
    BitVector repeated(kept.size());
    for (EventIndex row = 0; row < kept.size(); ++row) {
        std::optional<EventIndex>& first = firstRows[cases.codes[row]];
        if (kept[row] && first && compareRows(mapping.table, *first, row) != 0)
            return std::nullopt;
        if (kept[row] && first)
            repeated.set(row);
        first = row;
    }
    return repeated;
}

/// `pending` means that nothing happened and `done` that something did, so only the user can tell.
void refuseWordsAmongDates(const Mapping& mapping) {
    const auto isDate = [](Value cell) { return readDate(trimmed(cell.text())).isDate(); };
    const auto isWord = [](Value cell) { return std::ranges::none_of(cell.text(), isAsciiDigit); };
    const std::vector<std::size_t> mixed = mapping.where([&](std::size_t it) {
        const std::vector<Value>& cells = mapping[it].values;
        return mapping[it].type == ColumnType::Text && !mapping.playsRole(it) &&
               !mapping.givenTypes[it] && !mapping.hints[it].isPlan && !mapping.hints[it].isId &&
               std::ranges::all_of(cells,
                                   [&](Value cell) { return isWord(cell) || isDate(cell); }) &&
               std::ranges::any_of(cells, isDate) && std::ranges::count_if(cells, isWord) <= 10;
    });
    if (!mixed.empty())
        throw Failure(compose(cited(mapping.names[mixed[0]]),
                              " has words among its dates; to make an event of each date, use ",
                              optionFlag("type"), ' ', cited(mapping.names[mixed[0]] + "=date"),
                              ", or else ", cited(mapping.names[mixed[0]] + "=text")));
}

/// Who did each event, if at least two milestones have a column such as Approved By.
std::optional<Column> peopleOf(const Mapping& mapping, const std::vector<std::size_t>& milestones,
                               const Column& activities, const std::vector<EventIndex>& rows) {
    std::vector<const Column*> ofActivity(1);
    for (const std::size_t milestone : milestones) {
        const std::string& stem = mapping.hints[milestone].stem;
        const std::vector<std::size_t> found = mapping.where([&](std::size_t it) {
            return !mapping[it].holdsDates() && namesPerson(mapping.names[it]) && !stem.empty() &&
                   mapping.hints[it].stem.starts_with(stem);
        });
        ofActivity.push_back(found.size() == 1 ? &mapping[found[0]] : nullptr);
    }
    if (std::ssize(ofActivity) - std::ranges::count(ofActivity, nullptr) < 2 ||
        !mapping.options.resourceColumn.empty())
        return std::nullopt;
    Column people{standardNameOf(Role::Resource), ColumnType::Text};
    people.codes.resize(rows.size());
    StringPool names;
    names.intern({});
    for (std::size_t event = 0; event < rows.size(); ++event) {
        if (const Column* own = ofActivity[activities.codes[event]])
            people.codes[event] = names.intern(textOf(own->at(rows[event])));
        if (people.codes[event] == 0)
            people.setMissing(event);
    }
    setTextValues(people, names);
    return people;
}

} // namespace

void unfoldMilestones(Mapping& mapping, const TimesOfDay& clocks, BitVector kept, int threads) {
    Table& table = mapping.table;
    const std::vector<std::size_t> milestones = columnsOfEventDates(mapping, clocks);
    const std::optional<BitVector> repeated = repeatedRows(mapping, kept);
    if (repeated && !milestones.empty())
        refuseWordsAmongDates(mapping);
    if (milestones.size() < 2 || !repeated || !mapping.options.timeColumn.empty() ||
        !mapping.options.startColumn.empty())
        throw Failure(compose("no column has a usual name for the activity; name one of ",
                              citedList(mapping.names), " with ", optionFlag("activity")));
    reportDuplicates(table, *repeated, mapping.options, mapping.report);
    if (mapping.options.dropsDuplicates)
        kept -= *repeated;

    StringPool names;
    names.intern({});
    Column activities{standardNameOf(Role::Activity), ColumnType::Text};
    Column times{standardNameOf(Role::Time), ColumnType::Date};
    times.holdsOnlyDays = true;
    std::size_t most = table.rowCount;
    for (const std::size_t milestone : milestones) {
        if (!clocks.partnersOf(milestone).empty() &&
            mapping.hints[clocks.partnersOf(milestone)[0]].stem == mapping.hints[milestone].stem)
            clocks.complete(milestone);
        names.intern(mapping.names[milestone]);
        times.holdsOnlyDays = times.holdsOnlyDays && mapping[milestone].holdsOnlyDays;
        times.hasBareDays = times.hasBareDays || mapping[milestone].hasBareDays;
        most += mapping.filledCount(milestone);
    }
    checkTableSize(most, table.columns.size() - milestones.size() + 2);
    std::vector<EventIndex> rows;
    std::vector<std::size_t> undated;
    kept.forEachSet(0, kept.size(), [&](std::size_t row) {
        const std::size_t before = rows.size();
        for (std::uint32_t i = 0; i < milestones.size(); ++i) {
            if (const std::optional<Moment> date =
                    mapping[milestones[i]].momentAt(static_cast<EventIndex>(row))) {
                times.offsets.set(rows.size(), date->offset, most);
                times.numbers.push_back(date->instant);
                activities.codes.push_back(i + 1);
                rows.push_back(static_cast<EventIndex>(row));
            }
        }
        // A case in which nothing has happened yet must still count.
        if (rows.size() == before) {
            undated.push_back(before);
            times.offsets.set(before, times.offsets[before > 0 ? before - 1 : 0], most);
            times.numbers.push_back(0);
            activities.codes.push_back(0);
            rows.push_back(static_cast<EventIndex>(row));
        }
    });
    if (undated.size() == rows.size())
        throw Failure("the log is empty: no row with a case id has a date");
    for (const std::size_t event : undated)
        times.setMissing(event);
    if (!undated.empty())
        mapping.report.note(ImportReport::Topic::MissingValues,
                            concat(counted(undated.size(), "case"),
                                   " with no date yet, each kept as one event with no activity"),
                            undated.size());
    if (!times.offsets.each.empty())
        times.offsets.each.resize(rows.size());
    setTextValues(activities, names);
    mapping.report.note(ImportReport::Topic::Columns,
                        compose("each date in ", mapping.listed(milestones),
                                " is an event of that name; if the rows are events, name their ",
                                optionFlag("activity")));

    std::optional<Column> people = peopleOf(mapping, milestones, activities, rows);
    mapping.roles.erase(Role::Time);
    mapping.roles.erase(Role::Start);
    for (auto milestone = milestones.rbegin(); milestone != milestones.rend(); ++milestone)
        mapping.remove(*milestone);
    gatherRows(table.columns, rows, threads);
    table.rowCount = rows.size();
    table.lines = {};
    table.sourceRows = rows;
    mapping.roles[Role::Activity] = mapping.append(std::move(activities));
    mapping.roles[Role::Time] = mapping.append(std::move(times));
    if (people)
        mapping.roles[Role::Resource] = mapping.append(std::move(*people));
}

} // namespace dltl::core
