#include "log/import/case_table.h"

#include "base/ranges.h"
#include "log/import/assembly.h"
#include "log/import/implied_dates.h"
#include "log/import/several_files.h"
#include "log/import/time_options.h"
#include "log/mapping/case_ids.h"
#include "log/mapping/roles.h"
#include "log/mapping/spellings.h"
#include "table/types/chosen_types.h"

#include <unordered_map>
#include <utility>

namespace dltl::core {
namespace {

using IdParts = std::vector<std::string>;

std::string_view withoutCasePrefix(std::string_view name) {
    return name.substr(name.starts_with(casePrefix) ? casePrefix.size() : 0);
}

/// The columns that are named as the log's ids are, or else the one with a usual name. None if
/// there are no such.
std::vector<std::size_t> idColumnsAmong(const std::vector<std::string>& names,
                                        const IdParts& idNames) {
    std::vector<std::size_t> places;
    for (const std::string& wanted : idNames)
        if (const auto found =
                std::ranges::find_if(names,
                                     [&](const std::string& name) {
                                         return equalsIgnoringCase(withoutCasePrefix(trimmed(name)),
                                                                   withoutCasePrefix(wanted));
                                     });
            found != names.end())
            places.push_back(found - names.begin());
    if (places.size() == idNames.size())
        return places;
    const Roles roles = rolesByName(names, {});
    return idNames.size() == 1 && roles.contains(Role::Case) ? std::vector{roles.at(Role::Case)}
                                                             : std::vector<std::size_t>();
}

/// In the log's own workbook, the sheet of events has the ids too.
TableGuide guideForCases(const IdParts& idNames, const std::string& activityName) {
    TableGuide guide;
    guide.isHeader = [=](const std::vector<std::string>& cells) {
        return !idColumnsAmong(cells, idNames).empty() &&
               std::ranges::count(cells, activityName) == 0;
    };
    guide.expect = [=](const std::vector<std::string>& names) {
        const std::vector<std::size_t> ids = idColumnsAmong(names, idNames);
        if (ids.empty())
            throw Failure(concat("the case table needs the case ids under ", citedList(idNames),
                                 ", but it has ", citedList(names)));
        std::vector<Expected> expected(names.size(), Expected::Anything);
        for (std::size_t column = 0; column < names.size(); ++column)
            if (std::ranges::count(ids, column) > 0 ||
                rolesByName({names[column]}, {}).contains(Role::Resource))
                expected[column] = Expected::Names;
        return expected;
    };
    return guide;
}

ImportOptions optionsForCaseTable(const ImportOptions& given) {
    ImportOptions options;
    for (const ImportOption& option : importOptionTable())
        if ((option.appliesTo & CaseTables) != 0 && option.name != "type")
            option.set(options, option.valuesIn(given));
    for (const std::string& type : given.types)
        if (type.starts_with(casePrefix))
            options.types.emplace_back(withoutCasePrefix(type));
    return options;
}

Table readCaseTable(const TableGuide& guide, const LoadOptions& given, Job& job,
                    ImportReport& report) {
    LoadOptions options{given.threads, given.blockBytes};
    options.import = optionsForCaseTable(given.import);
    ImportReport own;
    const std::vector<Source> sources =
        logsIn(Source(given.import.caseTable, options.import.encoding, job), options.import, guide,
               job, own);
    if (!sources.front().isTable())
        throw Failure("a case table is a CSV file or a workbook");
    Table table = readTables(sources, options, guide, job, own);
    for (const ImportReport::Finding& finding : own.findings)
        report.add(finding.message.severity, finding.topic,
                   compose("in the case table, ", finding.message), finding.count);
    return table;
}

struct CaseKey {
    std::string exact;
    std::string plain;

    CaseKey(const std::vector<const Column*>& ids, EventIndex row) {
        for (const Column* column : ids) {
            const std::string part = textOf(column->at(row));
            (exact += trimmed(part)) += '\0';
            (plain += asPlainNumber(trimmed(part))) += '\0';
        }
    }

    bool isEmpty() const { return exact.find_first_not_of('\0') == std::string::npos; }
};

/// For each trace its row of the table, or the row after the last.
std::vector<EventIndex> rowsOfTraces(const Table& table, const std::vector<const Column*>& tableIds,
                                     const Traces& traces, const std::vector<const Column*>& logIds,
                                     ImportReport& report) {
    const auto none = static_cast<EventIndex>(table.rowCount);
    std::unordered_map<std::string, EventIndex> byExact;
    std::unordered_map<std::string, EventIndex> byPlain;
    const Occurrences repeated = table.lines.where([&](std::size_t row) {
        const CaseKey key(tableIds, static_cast<EventIndex>(row));
        if (key.isEmpty())
            return false;
        if (const auto [entry, isNew] = byPlain.emplace(key.plain, row); !isNew)
            entry->second = none;
        return !byExact.emplace(key.exact, row).second;
    });
    if (repeated.count() > 0)
        throw Failure(
            compose("a case table has one row for each case, but an earlier id is repeated at ",
                    repeated.places()));

    // 007 and 7 are one case only if neither side has both.
    const auto keyOf = [&](std::size_t trace) { return CaseKey(logIds, traces.starts[trace]); };
    std::vector<EventIndex> rows(traces.ids.size(), none);
    std::vector<EventIndex> plainRows = rows;
    std::vector<std::uint32_t> uses(table.rowCount + 1);
    for (std::size_t trace = 0; trace < rows.size(); ++trace) {
        const CaseKey key = keyOf(trace);
        if (const auto found = byExact.find(key.exact); found != byExact.end())
            rows[trace] = found->second;
        if (const auto found = byPlain.find(key.plain); found != byPlain.end())
            ++uses[plainRows[trace] = found->second];
    }
    std::size_t loose = 0;
    for (std::size_t trace = 0; trace < rows.size(); ++trace) {
        if (rows[trace] == none && plainRows[trace] != none && uses[plainRows[trace]] == 1) {
            rows[trace] = plainRows[trace];
            ++loose;
        }
    }
    if (loose > 0)
        report.note(ImportReport::Topic::Columns,
                    concat("matched ", counted(loose, "case"),
                           " with the case table by number, as 007 with 7"),
                    loose);
    return rows;
}

void reportMatches(const std::vector<EventIndex>& rows, std::size_t rowCount, const Traces& traces,
                   ImportReport& report) {
    constexpr std::size_t mostNamed = 3;
    std::vector<std::string> examples;
    std::vector<bool> isUsed(rowCount);
    std::size_t unmatched = 0;
    for (std::size_t trace = 0; trace < rows.size(); ++trace) {
        if (rows[trace] < rowCount)
            isUsed[rows[trace]] = true;
        else if (++unmatched <= mostNamed)
            examples.emplace_back(traces.ids[trace]);
    }
    if (unmatched == rows.size())
        throw Failure(
            concat("the case table has none of the log's cases, such as ", citedList(examples)));
    if (unmatched > 0)
        report.warn(ImportReport::Topic::MissingValues,
                    concat("the case table lacks ", counted(unmatched, "case"),
                           ", whose values are missing",
                           unmatched > mostNamed ? ", such as " : ": ", citedList(examples)),
                    unmatched);
    if (const std::size_t unused = std::count(isUsed.begin(), isUsed.end(), false); unused > 0)
        report.note(
            ImportReport::Topic::Columns,
            concat("the case table has ", counted(unused, "row"), " for no case of the log"),
            unused);
}

/// For the cases that the table lacks.
void appendMissingCell(Column& column, std::size_t rowCount) {
    if (column.isCoded()) {
        const auto none = std::ranges::find(column.values, Value::Kind::None, &Value::kind);
        column.codes.push_back(static_cast<std::uint32_t>(none - column.values.begin()));
        if (none == column.values.end())
            column.values.emplace_back();
    } else {
        column.numbers.push_back(0);
    }
    if (!column.offsets.each.empty())
        column.offsets.each.push_back(noOffset);
    BitVector missing(rowCount + 1);
    missing.set(rowCount);
    if (column.hasMissing())
        column.missing.forEachSet(0, rowCount, [&](std::size_t row) { missing.set(row); });
    column.missing = std::move(missing);
}

void joinCases(const Origin& origin, const Traces& traces, std::vector<Column>& columns,
               const LoadOptions& options, Job& job, ImportReport& report) {
    const ImportOptions& import = options.import;
    const std::vector<std::string> logNames = transformed(columns, &Column::name);
    if (!origin.roles.contains(Role::Case))
        throw Failure("the log has no case ids to join the case table by");
    const IdParts idNames =
        import.caseColumns.size() > 1 ? import.caseColumns : IdParts{origin.roles.at(Role::Case)};
    const auto logIds = transformed(idNames, [&](const std::string& name) {
        return &std::as_const(columns)[chosenColumn(logNames, name, "case")];
    });
    Table table = readCaseTable(guideForCases(idNames, origin.roles.at(Role::Activity)), options,
                                job, report);
    const std::vector<std::size_t> places =
        idColumnsAmong(transformed(table.columns, &Column::name), idNames);
    const std::vector<EventIndex> rows = rowsOfTraces(
        table,
        transformed(places,
                    [&](std::size_t place) { return &std::as_const(table).columns[place]; }),
        traces, logIds, report);
    reportMatches(rows, table.rowCount, traces, report);

    const auto givenTypes =
        chosenTypes(transformed(table.columns, &Column::name), optionsForCaseTable(import));
    std::vector<Column> added;
    std::vector<std::string> names;
    for (std::size_t place = 0; place < table.columns.size(); ++place) {
        Column& column = table.columns[place];
        if (std::ranges::count(places, place) > 0 ||
            (table.header[place].empty() && column.isCoded() && column.values.size() < 2))
            continue;
        const bool mayBeDates = !givenTypes[place] && mayHoldCompactDates(column.name);
        column.name = concat(casePrefix, withoutCasePrefix(column.name));
        if (mayBeDates)
            readCompactDates(column, report);
        dropPlaceholderDates(column, report);
        if (std::ranges::count(logNames, column.name) + std::ranges::count(names, column.name) > 0)
            throw Failure(concat("the case table would add ", cited(column.name),
                                 ", which the log has already; rename one of them"));
        names.push_back(column.name);
        appendMissingCell(column, table.rowCount);
        added.push_back(std::move(column));
    }
    checkTableSize(traces.starts.back(), columns.size() + added.size());
    report.note(ImportReport::Topic::Columns,
                "the case table adds " + (names.empty() ? "no column" : citedList(names)));

    // With no zone named, its dates get the offsets of the log's.
    import.timeZone.empty() ? applyTimeZone({&columns, &added}, import, report)
                            : applyTimeZone({&added}, import, report);
    std::vector<EventIndex> rowOfEvent;
    rowOfEvent.reserve(traces.starts.back());
    for (std::size_t trace = 0; trace < rows.size(); ++trace)
        rowOfEvent.resize(traces.starts[trace + 1], rows[trace]);
    gatherRows(added, rowOfEvent, options.threads);
    std::ranges::move(added, std::back_inserter(columns));
    if (origin.format == LogFormat::Table && !import.keepsExactNames)
        mergePeople(columns, origin.roles, report);
}

} // namespace

ImportOptions withoutCaseTableTypes(ImportOptions options) {
    if (!options.caseTable.empty())
        std::erase_if(options.types,
                      [](const std::string& it) { return it.starts_with(casePrefix); });
    return options;
}

void joinCaseTable(const Origin& origin, const Traces& traces, std::vector<Column>& columns,
                   const LoadOptions& options, Job& job, ImportReport& report) {
    try {
        joinCases(origin, traces, columns, options, job, report);
    } catch (const Failure& failure) {
        const Place& place = failure.diagnostic().place;
        throw Failure(
            failure.diagnostic(),
            Place{place.file.empty() ? options.import.caseTable : place.file, place.line});
    }
}

} // namespace dltl::core
