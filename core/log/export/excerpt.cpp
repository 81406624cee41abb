#include "log/export/excerpt.h"

#include "log/import/assembly.h"

#include <numeric>

namespace dltl::core {

std::shared_ptr<const EventLog> excerptOf(const EventLog& log, std::span<const EventIndex> events) {
    const auto storage = std::make_shared<Arena>();
    Traces traces{.storage = storage};
    for (std::size_t i = 0; i < events.size(); ++i) {
        if (i > 0 && log.traceOf(events[i]) == log.traceOf(events[i - 1]))
            continue;
        traces.ids.push_back(copyInto(*storage, log.traceId(log.traceOf(events[i]))));
        traces.starts.push_back(static_cast<EventIndex>(i));
    }
    traces.starts.push_back(static_cast<EventIndex>(events.size()));
    traces.fileOrder.resize(traces.ids.size());
    std::iota(traces.fileOrder.begin(), traces.fileOrder.end(), 0);

    std::vector<Column> columns = log.columns();
    gatherRows(columns, {events.begin(), events.end()}, 1);
    // Columns of atoms, and those of a .mod log, do not mark missing values.
    for (std::size_t i = 0; i < columns.size(); ++i)
        if (!log.columns()[i].hasMissing())
            columns[i].missing = {};
    return std::make_shared<EventLog>(log.origin(), std::move(traces), std::move(columns));
}

} // namespace dltl::core
