#include "log/xes/xes_tables.h"

#include "base/text.h"
#include "log/assembly.h"
#include "log/event_table.h"
#include "log/lifecycle_filter.h"
#include "log/xes/xes_classifier.h"

namespace dltl::core {
namespace {

using Topic = ImportReport::Topic;

void addRows(KeyedRows part, std::size_t linesBefore, std::string_view prefix, StringPool& keys,
             Sheet& sheet) {
    const std::vector<StringPool::Code> columnOfKey = keys.merge(part.keys);
    while (sheet.names.size() < keys.size())
        sheet.names.push_back(concat(prefix, keys[sheet.names.size()]));
    std::vector<CellPart> columns(keys.size());
    for (std::size_t key = 0; key < columnOfKey.size(); ++key)
        columns[columnOfKey[key]] = std::move(part.rows.columns[key]);
    sheet.add({std::move(columns), std::move(part.rows.rowLines), linesBefore});
}

/// The one simple type that all cells have, or else Mixed.
ColumnType typeOfCells(const Sheet& sheet, std::size_t column) {
    std::optional<XesType> common;
    for (const SheetPart& part : sheet.parts) {
        for (std::size_t code = 1;
             column < part.columns.size() && code < part.columns[column].texts.size(); ++code) {
            const std::string_view cell = part.columns[column].texts[code];
            const auto type = static_cast<XesType>(cell[0]);
            const bool mayRound = type == XesType::Int && cell.size() > 16;
            if (common.value_or(type) != type || mayRound || cell.back() == xesChildClose)
                return ColumnType::Mixed;
            common = type;
        }
    }
    switch (common.value_or(XesType::String)) {
    case XesType::String:
        return ColumnType::Text;
    case XesType::Date:
        return ColumnType::Date;
    case XesType::Int:
        return ColumnType::Integer;
    case XesType::Float:
        return ColumnType::Number;
    case XesType::Boolean:
        return ColumnType::Boolean;
    default:
        return ColumnType::Mixed;
    }
}

std::vector<Column> columnsOf(Sheet& sheet, int threads, Job& job, ImportReport& report) {
    std::vector<ColumnRule> rules;
    for (const std::string& name : sheet.names) {
        ColumnRule& rule =
            rules.emplace_back(ColumnRule{typeOfCells(sheet, rules.size()), decodeXesCell, {}, 1});
        const auto isStandard = [&](Role role) { return name == standardNameOf(role); };
        if (isStandard(Role::Case) || isStandard(Role::Activity) || isStandard(Role::Resource) ||
            isStandard(Role::Lifecycle)) {
            // Text, whatever type the file gives them.
            rule.type = rule.type == ColumnType::Text ? rule.type : ColumnType::Mixed;
            rule.decode = [](std::string_view cell, Arena&) {
                return Value::ofStr(parseXesCell(cell).value);
            };
        } else if (isStandard(Role::Time) && rule.type == ColumnType::Text) {
            rule.type = ColumnType::Date;
            rule.decode = [](std::string_view cell, Arena& arena) {
                return decodeXesCell(concat(static_cast<char>(XesType::Date), cell.substr(1)),
                                     arena);
            };
        }
    }
    return sheet.buildColumns(rules, threads, job, report);
}

/// A column with one id for each trace of the file, no two alike.
Column traceIds(const Column* names, const Sheet& traces, ImportReport& report) {
    const auto nameOf = [&](std::size_t trace) {
        return names != nullptr ? names->at(static_cast<EventIndex>(trace)).text() : "";
    };
    StringPool taken;
    std::vector<std::size_t> uses(traces.rowCount);
    for (std::size_t trace = 0; trace < traces.rowCount; ++trace)
        ++uses[taken.intern(nameOf(trace))];
    const auto needsPosition = [&](std::size_t trace) {
        return nameOf(trace).empty() || uses[taken.intern(nameOf(trace))] > 1;
    };

    Column ids{standardNameOf(Role::Case), ColumnType::Text};
    for (std::size_t trace = 0; trace < traces.rowCount; ++trace) {
        std::string id(nameOf(trace));
        while (needsPosition(trace) && taken.find(id))
            id += concat('#', trace + 1);
        ids.values.push_back(Value::ofStr(taken[taken.intern(id)]));
        ids.codes.push_back(static_cast<std::uint32_t>(trace));
    }
    ids.storage = taken.storage();
    if (const Occurrences renamed = traces.rowsWhere(needsPosition); renamed.count() > 0)
        report.warn(Topic::RenamedTraces,
                    concat(counted(renamed.count(), "trace"),
                           " with no name or a repeated one; each got # and its position "
                           "in the file added to its id: ",
                           renamed.places()),
                    renamed.count());
    else if (names != nullptr)
        return *names;
    return ids;
}

/// A global's value is a placeholder such as UNKNOWN or 1970, and would turn into wrong verdicts.
void reportUnmetGlobals(const XesHeader& header, const std::vector<Column>& columns,
                        ImportReport& report) {
    std::vector<std::string> unmet;
    for (const XesHeader::Element& element : header.elements) {
        if (element.name != "global")
            continue;
        for (const XesAttribute& global : parseXesCell(element.cell).children) {
            std::string name =
                concat(element.property("scope") == "trace" ? casePrefix : "", global.key);
            if (const Column* column = findColumn(columns, name);
                column == nullptr || column->hasMissing())
                unmet.push_back(std::move(name));
        }
    }
    if (!unmet.empty())
        report.note(Topic::MissingValues,
                    concat("declared global, but missing in places, where the declared value is "
                           "not filled in: ",
                           citedList(unmet)));
}

void reportOddities(const XesTables& tables, ImportReport& report) {
    if (const Occurrences& keys = tables.repeatedKeys; keys.count() > 0)
        report.warn(Topic::UnreadableValues,
                    "where a key is given twice, the last value counts: " + keys.places(),
                    keys.count());
    if (const Occurrences& skipped = tables.skippedElements; skipped.count() > 0)
        report.warn(
            Topic::DroppedEvents,
            concat("skipped ", counted(skipped.count(), "element"),
                   " that XES does not have, or that stand outside a trace: ", skipped.places()),
            skipped.count());
}

/// Adds the traces' columns to the events', under names that no event attribute has.
void appendTraceColumns(std::vector<Column>& columns, std::vector<Column> ofTraces,
                        ImportReport& report) {
    for (Column& column : ofTraces) {
        for (Column& ofEvents : columns) {
            if (ofEvents.name != column.name)
                continue;
            ofEvents.name = "event:" + column.name;
            report.warn(Topic::Columns, concat("the event attribute ", cited(column.name),
                                               " is named ", cited(ofEvents.name),
                                               " here, because a trace attribute has that name"));
        }
        columns.push_back(std::move(column));
    }
}

} // namespace

void XesTables::add(XesPart part, std::size_t linesBefore) {
    addRows(std::move(part.traces), linesBefore, casePrefix, traceKeys, traces);
    addRows(std::move(part.events), linesBefore, "", eventKeys, events);
    traceLengths.insert(traceLengths.end(), part.traceLengths.begin(), part.traceLengths.end());
    repeatedKeys.append(part.repeatedKeys, linesBefore);
    skippedElements.append(part.skippedElements, linesBefore);
}

LoadedLog buildXesLog(const std::string& path, XesTables tables, const LoadOptions& options,
                      Job& job) {
    if (tables.events.rowCount == 0)
        throw Failure("the log is empty: it has no trace with an event");
    ImportReport report;
    reportOddities(tables, report);
    std::vector<Column> columns = columnsOf(tables.events, options.threads, job, report);
    std::vector<Column> traceColumns = columnsOf(tables.traces, options.threads, job, report);
    Column ids =
        traceIds(findColumn(traceColumns, standardNameOf(Role::Case)), tables.traces, report);
    std::erase_if(traceColumns, [&](const Column& column) { return column.name == ids.name; });

    Origin origin{path,
                  LogFormat::Xes,
                  {{Role::Activity,
                    applyClassifier(tables.header, options.import.classifier, columns, report)}}};
    const BitVector kept =
        rowsWithLifecycle(findColumn(columns, standardNameOf(Role::Lifecycle)),
                          options.import.lifecycle, tables.events.rowCount, report);
    const Column& activities = *findColumn(columns, origin.roles.at(Role::Activity));
    const auto lacksActivity = [&](std::size_t row) {
        return kept[row] && textOf(activities.at(static_cast<EventIndex>(row))).empty();
    };
    if (const Occurrences rows = tables.events.rowsWhere(lacksActivity); rows.count() > 0)
        report.warn(Topic::MissingValues,
                    concat(counted(rows.count(), "event"),
                           " with no activity, and so no atom: ", rows.places()),
                    rows.count());

    std::vector<std::string_view> idTexts;
    std::vector<TraceRun> runs;
    std::vector<EventIndex> eventRows;
    std::vector<EventIndex> traceRows;
    for (EventIndex trace = 0, begin = 0; trace < tables.traceLengths.size();
         begin += tables.traceLengths[trace++]) {
        kept.forEachSet(begin, begin + tables.traceLengths[trace], [&](std::size_t row) {
            eventRows.push_back(static_cast<EventIndex>(row));
        });
        idTexts.push_back(ids.at(trace).text());
        runs.push_back({trace, static_cast<EventIndex>(eventRows.size() - traceRows.size())});
        traceRows.resize(eventRows.size(), trace);
    }
    if (const Occurrences empty =
            tables.traces.rowsWhere([&](std::size_t trace) { return runs[trace].length == 0; });
        empty.count() > 0)
        report.warn(Topic::EmptyTraces,
                    concat("dropped ", counted(empty.count(), "empty trace"),
                           ", which can neither satisfy nor violate a rule: ", empty.places()),
                    empty.count());

    const TraceOrder order(idTexts, ids.storage, runs);
    traceColumns.insert(traceColumns.begin(), std::move(ids));
    gatherRows(columns, order.arrange(std::move(eventRows)), options.threads);
    gatherRows(traceColumns, order.arrange(std::move(traceRows)), options.threads);
    appendTraceColumns(columns, std::move(traceColumns), report);
    reportUnmetGlobals(tables.header, columns, report);
    for (const auto& [role, alias, standardName] : roleNames)
        if (findColumn(columns, standardName) != nullptr)
            origin.roles.emplace(role, standardName);
    origin.xesHeader = std::make_shared<const XesHeader>(std::move(tables.header));
    return assembleLog(std::move(origin), order.traces(), std::move(columns),
                       options.import.atomColumns, std::move(report));
}

} // namespace dltl::core
