#include "log/export/excerpt.h"

#include <numeric>

namespace dltl::core {
namespace {

template <typename Item>
void keepOnly(std::span<const EventIndex> events, std::vector<Item>& items) {
    if (items.empty())
        return;
    for (std::size_t i = 0; i < events.size(); ++i)
        items[i] = items[events[i]];
    items.resize(events.size());
}

} // namespace

std::shared_ptr<const EventLog> excerptOf(const EventLog& log, std::span<const EventIndex> events) {
    const auto storage = std::make_shared<Arena>();
    Traces traces{.storage = storage};
    for (std::size_t i = 0; i < events.size(); ++i) {
        if (i > 0 && log.traceOf(events[i]) == log.traceOf(events[i - 1]))
            continue;
        traces.ids.push_back(
            deepCopy(Value::ofStr(log.traceId(log.traceOf(events[i]))), *storage).text());
        traces.starts.push_back(static_cast<EventIndex>(i));
    }
    traces.starts.push_back(static_cast<EventIndex>(events.size()));
    traces.fileOrder.resize(traces.ids.size());
    std::iota(traces.fileOrder.begin(), traces.fileOrder.end(), 0);

    std::vector<Column> columns = log.columns();
    for (Column& column : columns) {
        keepOnly(events, column.numbers);
        keepOnly(events, column.codes);
        BitVector missing(events.size());
        for (std::size_t i = 0; column.hasMissing() && i < events.size(); ++i)
            missing.assign(i, i + 1, column.missing[events[i]]);
        column.missing = missing.any() ? std::move(missing) : BitVector();
    }
    return std::make_shared<EventLog>(log.origin(), std::move(traces), std::move(columns));
}

} // namespace dltl::core
