#include "log/export/excerpt.h"

#include <numeric>

namespace dltl::core {
namespace {

/// Without a copy of the other events, though each column keeps all its distinct values.
std::vector<Column> cellsAt(const EventLog& log, std::span<const EventIndex> events) {
    std::vector<Column> columns;
    for (const Column& whole : log.columns()) {
        Column& part = columns.emplace_back(whole.withoutCells());
        part.missing = BitVector(whole.hasMissing() ? events.size() : 0);
        for (std::size_t i = 0; i < events.size(); ++i) {
            whole.isCoded() ? part.codes.push_back(whole.codes[events[i]])
                            : part.numbers.push_back(whole.numbers[events[i]]);
            if (whole.hasMissing() && whole.missing[events[i]])
                part.missing.set(i);
        }
        part.missing = part.missing.any() ? part.missing : BitVector();
        part.offsets = whole.offsets.at({events.begin(), events.end()});
    }
    return columns;
}

} // namespace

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

    return std::make_shared<EventLog>(log.origin(), std::move(traces), cellsAt(log, events));
}

std::shared_ptr<const EventLog> traceOf(const std::shared_ptr<const EventLog>& log,
                                        std::span<const EventIndex> events) {
    Origin origin = log->origin();
    origin.uncut = origin.uncut ? origin.uncut : log;
    origin.asOf = log->asOf();
    origin.ordering.isByTime = origin.ordering.isByTime && std::ranges::is_sorted(events) &&
                               log->traceOf(events.front()) == log->traceOf(events.back());
    return std::make_shared<const EventLog>(std::move(origin),
                                            Traces{{log->traceId(log->traceOf(events[0]))},
                                                   {0, static_cast<EventIndex>(events.size())},
                                                   {0}},
                                            cellsAt(*log, events));
}

} // namespace dltl::core
