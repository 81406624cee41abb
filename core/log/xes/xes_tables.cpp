#include "log/xes/xes_tables.h"

#include "base/text.h"
#include "log/import/assembly.h"
#include "log/import/event_order.h"
#include "log/import/implied_dates.h"
#include "log/import/lifecycle_filter.h"
#include "log/import/lifecycle_starts.h"
#include "log/import/time_options.h"
#include "log/import/trace_order.h"
#include "log/xes/xes_classifier.h"
#include "log/xes/xes_columns.h"

#include <numeric>

namespace dltl::core {
namespace {

using Topic = ImportReport::Topic;

void addRows(KeyedRows part, std::size_t linesBefore, std::string_view prefix, StringPool& keys,
             RawTable& table) {
    const std::vector<StringPool::Code> columnOfKey = keys.merge(part.keys);
    while (table.names.size() < keys.size())
        table.names.push_back(concat(prefix, keys[table.names.size()]));
    std::vector<CellPart> columns(keys.size());
    for (std::size_t key = 0; key < columnOfKey.size(); ++key)
        columns[columnOfKey[key]] = std::move(part.rows.columns[key]);
    table.add({std::move(columns), std::move(part.rows.rowLines), linesBefore});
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

/// These quote keys and the names of elements, which are no cells.
void reportRepeatedAndSkipped(const XesTables& tables, ImportReport& report) {
    if (const Occurrences& keys = tables.repeatedKeys; keys.count() > 0)
        report.warn(Topic::UnreadableValues,
                    "where a key is given twice, the last value counts: " + keys.places().message,
                    keys.count());
    if (const Occurrences& skipped = tables.skippedElements; skipped.count() > 0)
        report.warn(Topic::DroppedEvents,
                    concat("skipped ", counted(skipped.count(), "element"),
                           " that XES does not have, or that stand outside a trace: ",
                           skipped.places().message),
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
            report.warn(Topic::Columns,
                        concat("the event attribute ", cited(column.name), " is named ",
                               cited(ofEvents.name),
                               " here, because an attribute of the cases has that name"));
        }
        columns.push_back(std::move(column));
    }
}

std::optional<Column> startsOfXes(const std::vector<Column>& columns, const Origin& origin,
                                  const std::vector<EventIndex>& traceLengths) {
    const auto standard = [&](Role role) { return findColumn(columns, standardNameOf(role)); };
    // A classifier may have put the transition into the activity's name.
    const Column* named = standard(Role::Activity);
    std::vector<EventIndex> ends(traceLengths.size());
    std::partial_sum(traceLengths.begin(), traceLengths.end(), ends.begin());
    return startsOfPairs(
        columns,
        {named != nullptr ? named : findColumn(columns, origin.roles.at(Role::Activity)),
         standard(Role::Time), standard(Role::Lifecycle), standard(Role::Resource)},
        [&](EventIndex row) {
            return static_cast<std::uint32_t>(std::ranges::upper_bound(ends, row) - ends.begin());
        });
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
        throw Failure("the log is empty: it has no case with an event");
    ImportReport report;
    reportRepeatedAndSkipped(tables, report);
    std::vector<Column> columns = columnsOf(tables.events, options.threads, job, report);
    for (Column& column : columns)
        column.isOfEvents = true;
    std::vector<Column> traceColumns = columnsOf(tables.traces, options.threads, job, report);
    for (Column& column : columns) {
        if (column.name == standardNameOf(Role::Time)) {
            dropPlaceholderDates(column, report);
            // XES can write a day without a time only as midnight.
            column.hasBareDays = column.anyDate([](Moment it) { return it.isMidnight(); });
        }
    }
    applyTimeZone({&columns, &traceColumns}, options.import, report);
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
    reportMissingActivities(*findColumn(columns, origin.roles.at(Role::Activity)),
                            tables.events.lines, kept, report);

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
            tables.traces.lines.where([&](std::size_t trace) { return runs[trace].length == 0; });
        empty.count() > 0)
        report.warn(Topic::EmptyTraces,
                    compose("dropped ", counted(empty.count(), "empty case"),
                            ", which can neither satisfy nor violate a rule: ", empty.places()),
                    empty.count());

    const TraceOrder order(idTexts, ids.storage, runs);
    traceColumns.insert(traceColumns.begin(), std::move(ids));
    eventRows = order.arrange(std::move(eventRows));
    std::optional<Column> starts = startsOfXes(columns, origin, tables.traceLengths);
    const OrderColumns times{findColumn(columns, standardNameOf(Role::Time)),
                             findColumn(columns, standardNameOf(Role::Start))};
    origin.ordering = orderEvents(
        order.traces(), eventRows, times,
        surveyTimes(order.traces(), eventRows, times.time, options.threads), options, report);
    origin.ordering.leavesTiesOpen = false; // XES lists events in the order in which they came.
    gatherRows(columns, eventRows, options.threads);
    gatherRows(traceColumns, order.arrange(std::move(traceRows)), options.threads);
    appendTraceColumns(columns, std::move(traceColumns), report);
    if (starts) // Last, so that the file's attributes keep their places.
        gatherRows({&columns.emplace_back(std::move(*starts)), 1}, eventRows, options.threads);
    reportUnmetGlobals(tables.header, columns, report);
    for (const auto& [role, alias, standardName] : roleNames)
        if (findColumn(columns, standardName) != nullptr)
            origin.roles.emplace(role, standardName);
    origin.xesHeader = std::make_shared<const XesHeader>(std::move(tables.header));
    return assembleLog(std::move(origin), order.traces(), std::move(columns), options, job,
                       std::move(report));
}

} // namespace dltl::core
