#include "log/import/trace_order.h"

#include <algorithm>

namespace dltl::core {

TraceOrder::TraceOrder(const std::vector<std::string_view>& ids,
                       std::shared_ptr<const Arena> storage, const std::vector<TraceRun>& runs) {
    std::vector<std::uint32_t> runCounts(ids.size());
    std::vector<EventIndex> lengths(ids.size());
    for (const TraceRun run : runs) {
        ++runCounts[run.trace];
        lengths[run.trace] += run.length;
    }
    std::vector<StringPool::Code> sorted;
    for (StringPool::Code trace = 0; trace < ids.size(); ++trace)
        if (lengths[trace] > 0)
            sorted.push_back(trace);
    traces_.fileOrder = sorted;
    // UTF-8 sorts by bytes as Python sorts by characters.
    std::stable_sort(sorted.begin(), sorted.end(), [&](auto a, auto b) { return ids[a] < ids[b]; });

    std::vector<std::uint32_t> nextMove(ids.size());
    std::vector<std::uint32_t> placeOfCode(ids.size());
    std::uint32_t moveCount = 0;
    traces_.storage = std::move(storage);
    traces_.starts.push_back(0);
    for (const StringPool::Code trace : sorted) {
        placeOfCode[trace] = static_cast<std::uint32_t>(traces_.ids.size());
        traces_.ids.push_back(ids[trace]);
        traces_.starts.push_back(traces_.starts.back() + lengths[trace]);
        nextMove[trace] = moveCount;
        moveCount += runCounts[trace];
    }
    for (std::uint32_t& trace : traces_.fileOrder)
        trace = placeOfCode[trace];

    std::vector<EventRange> moves(moveCount);
    EventIndex begin = 0;
    for (const TraceRun run : runs) {
        if (run.length > 0)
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
