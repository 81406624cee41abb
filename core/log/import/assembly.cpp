#include "log/import/assembly.h"

#include "base/allocator.h"
#include "base/parallel.h"
#include "base/ranges.h"
#include "base/string_pool.h"
#include "base/text.h"
#include "log/import/case_table.h"
#include "log/import/missing_markers.h"
#include "log/import/time_options.h"

namespace dltl::core {
namespace {

using Topic = ImportReport::Topic;

/// The rows that one thread gathers at a time.
constexpr std::size_t gatheredRows = std::size_t{1} << 16;

/// `gathered` is memory that may be used, and gets that of the old cells.
template <typename T>
void gather(std::vector<T>& cells, const std::vector<EventIndex>& rows, int threads,
            std::vector<T>& gathered) {
    if (cells.empty())
        return;
    resizeLarge(gathered, rows.size(), threads);
    parallelForParts(threads, rows.size(), gatheredRows, [&](std::size_t begin, std::size_t end) {
        constexpr std::size_t ahead = 48;
        const T* const from = cells.data();
        const EventIndex* const places = rows.data();
        T* const to = gathered.data();
        for (std::size_t event = begin; event < end; ++event) {
            __builtin_prefetch(from + places[std::min(event + ahead, end - 1)]);
            to[event] = from[places[event]];
        }
    });
    cells.swap(gathered);
}

/// Buffers that pass from column to column, since new memory takes as long to get as to fill.
struct Spare {
    std::vector<double> numbers;
    std::vector<std::uint32_t> codes;
    std::vector<Offset> offsets;
};

void gatherColumn(Column& column, const std::vector<EventIndex>& rows, int threads, Spare& spare) {
    gather(column.numbers, rows, threads, spare.numbers);
    gather(column.codes, rows, threads, spare.codes);
    gather(column.offsets.each, rows, threads, spare.offsets);
    BitVector missing(rows.size());
    if (column.isCoded()) {
        BitVector isNone(column.values.size());
        for (std::size_t code = 0; code < column.values.size(); ++code)
            if (column.values[code].is(Value::Kind::None))
                isNone.set(code);
        const bool hasNone =
            isNone.count() > (isNone[0] ? 1 : 0) || std::ranges::count(column.codes, 0U) > 0;
        for (std::size_t event = 0; hasNone && event < rows.size(); ++event)
            if (isNone[column.codes[event]])
                missing.set(event);
    } else if (column.hasMissing()) {
        for (std::size_t event = 0; event < rows.size(); ++event)
            if (column.missing[rows[event]])
                missing.set(event);
    }
    column.missing = missing.any() ? std::move(missing) : BitVector();
}

/// Only the names that occur become atoms, since a filter may have removed all events of one.
Column atomsOf(const Column& source, std::size_t eventCount, int threads) {
    constexpr std::uint32_t unseen = ~0U;
    StringPool names;
    names.intern({});
    std::vector<std::uint32_t> atomOfCode(source.values.size(), unseen);
    Column atoms{source.name, ColumnType::Atom};
    resizeLarge(atoms.codes, eventCount, threads);
    std::uint32_t* const codes = atoms.codes.data();
    const auto atomAt = [&](EventIndex event) { return names.intern(textOf(source.at(event))); };
    for (EventIndex event = 0; event < eventCount && !source.isCoded(); ++event)
        codes[event] = atomAt(event);
    for (EventIndex event = 0; const std::uint32_t code : source.codes) {
        if (atomOfCode[code] == unseen) [[unlikely]]
            atomOfCode[code] = atomAt(event);
        codes[event++] = atomOfCode[code];
    }
    setTextValues(atoms, names);
    return atoms;
}

void reportRoles(const EventLog& log, ImportReport& report) {
    std::vector<std::string> roles;
    ImportReport hidden;
    for (const auto& [role, alias, standardName] : roleNames) {
        const Column* column = log.column(role);
        if (column == nullptr)
            continue;
        roles.push_back(concat(alias, " = ", cited(column->name)));
        if (role != Role::Case && log.attributeNamed(alias) != column)
            hidden.note(Topic::Columns, concat("x[", alias, "] reads ", cited(column->name),
                                               ", and x['", alias, "'] the column of that name"));
    }
    if (log.column(Role::Time) == nullptr)
        roles.emplace_back("no time column, so events keep their order in the file");
    report.findings.insert(report.findings.begin(), hidden.findings.begin(), hidden.findings.end());
    report.note(Topic::Columns, join(roles, ", "));
    std::rotate(report.findings.begin(), report.findings.end() - 1, report.findings.end());
}

} // namespace

void gatherRows(std::span<Column> columns, const std::vector<EventIndex>& rows, int threads) {
    // Long columns take turns, so that only one of them is in memory twice.
    if (rows.size() <= 4 * gatheredRows)
        return parallelFor(threads, columns.size(), [&](std::size_t i) {
            Spare spare;
            gatherColumn(columns[i], rows, 1, spare);
        });
    for (const bool isCoded : {false, true}) {
        Spare spare;
        for (Column& column : columns)
            if (column.isCoded() == isCoded)
                gatherColumn(column, rows, threads, spare);
    }
}

Occurrences rowsMissing(const Column& column, const RowLines& lines, const BitVector& kept) {
    return lines.where([&](std::size_t row) {
        const Value value = column.at(static_cast<EventIndex>(row));
        return !value.isNumber() && !value.isTruthy() && kept[row];
    });
}

void reportMissingActivities(const Column& activities, const RowLines& lines, const BitVector& kept,
                             ImportReport& report) {
    if (const Occurrences rows = rowsMissing(activities, lines, kept); rows.count() > 0)
        report.warn(Topic::MissingValues,
                    compose(counted(rows.count(), "event"), " with no activity: ", rows.places()),
                    rows.count());
}

void setTextValues(Column& column, const StringPool& texts) {
    column.values = {Value()};
    for (std::size_t code = 1; code < texts.size(); ++code)
        column.values.push_back(Value::ofStr(texts[code]));
    column.storage = texts.storage();
}

const Column* findColumn(const std::vector<Column>& columns, std::string_view name) {
    return findBy(columns, &Column::name, name);
}

LoadedLog assembleLog(Origin origin, Traces traces, std::vector<Column> columns,
                      const LoadOptions& loading, Job& job, ImportReport report) {
    const ImportOptions& options = loading.import;
    if (!options.caseTable.empty())
        joinCaseTable(origin, traces, columns, loading, job, report);
    for (std::string& file : filesIn(options))
        if (file == options.caseTable ||
            origin.format != LogFormat::Synthea) // That lists those it read.
            origin.otherFiles.push_back(std::move(file));
    origin.zoneName = options.timeZone;
    dropMissingMarkers(columns, origin, report);
    const std::vector<std::string> names = transformed(columns, &Column::name);
    std::vector<std::size_t> sources = {
        chosenColumn(names, origin.roles.at(Role::Activity), "activity")};
    for (const std::string& name : options.atomColumns)
        if (const std::size_t index = chosenColumn(names, name, "atom");
            std::count(sources.begin(), sources.end(), index) == 0)
            sources.push_back(index);

    std::vector<Column> all;
    for (const std::size_t source : sources)
        all.push_back(atomsOf(columns[source], traces.starts.back(), loading.threads));
    std::move(columns.begin(), columns.end(), std::back_inserter(all));
    // After the atoms are made, so that an activity that only comes later is no misspelling.
    applyAsOf(origin, traces, all, options, report);
    auto log =
        std::make_shared<const EventLog>(std::move(origin), std::move(traces), std::move(all));
    reportRoles(*log, report);
    return {std::move(log), std::move(report)};
}

} // namespace dltl::core
