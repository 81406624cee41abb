#include "log/event_table.h"

#include <algorithm>
#include <numeric>

namespace dltl::core {

void EventTable::append(const EventTable& part) {
    const std::vector<StringPool::Code> traceCodes = traceIds.merge(part.traceIds);
    for (const TraceRun run : part.runs)
        runs.push_back({traceCodes[run.trace], run.length});
    eventCount += part.eventCount;

    for (std::size_t i = 0; i < columns.size(); ++i) {
        RawColumn& column = columns[i];
        const RawColumn& added = part.columns[i];
        column.numbers.insert(column.numbers.end(), added.numbers.begin(), added.numbers.end());
        const std::vector<StringPool::Code> codes = column.texts.merge(added.texts);
        const auto first =
            column.codes.insert(column.codes.end(), added.codes.begin(), added.codes.end());
        std::transform(first, column.codes.end(), first, [&](auto code) { return codes[code]; });
    }
}

TraceOrder::TraceOrder(const EventTable& table) {
    // UTF-8 sorts by bytes as Python sorts by characters.
    std::vector<StringPool::Code> sorted(table.traceIds.size());
    std::iota(sorted.begin(), sorted.end(), 0);
    std::stable_sort(sorted.begin(), sorted.end(),
                     [&](auto a, auto b) { return table.traceIds[a] < table.traceIds[b]; });

    std::vector<std::uint32_t> runCounts(sorted.size());
    std::vector<EventIndex> lengths(sorted.size());
    for (const TraceRun run : table.runs) {
        ++runCounts[run.trace];
        lengths[run.trace] += run.length;
    }

    std::vector<std::uint32_t> nextMove(sorted.size());
    std::uint32_t moveCount = 0;
    traces_.storage = table.traceIds.storage();
    traces_.starts.push_back(0);
    for (const StringPool::Code trace : sorted) {
        traces_.ids.push_back(table.traceIds[trace]);
        traces_.starts.push_back(traces_.starts.back() + lengths[trace]);
        nextMove[trace] = moveCount;
        moveCount += runCounts[trace];
    }

    std::vector<EventRange> moves(moveCount);
    EventIndex begin = 0;
    for (const TraceRun run : table.runs) {
        moves[nextMove[run.trace]++] = {begin, begin + run.length};
        begin += run.length;
    }
    for (const EventRange move : moves) {
        if (!moves_.empty() && moves_.back().end == move.begin)
            moves_.back().end = move.end;
        else
            moves_.push_back(move);
    }
}

} // namespace dltl::core
