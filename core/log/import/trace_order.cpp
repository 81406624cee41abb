#include "log/import/trace_order.h"

#include "base/allocator.h"
#include "base/parallel.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace dltl::core {

namespace {

/// The codes that have events, in the order of their ids.
std::vector<StringPool::Code> sortedById(const IdOfCode& idOf,
                                         const std::vector<EventIndex>& lengths, int threads) {
    struct Key {
        std::uint64_t bytes; ///< The first eight after those that all ids share.
        StringPool::Code code;
    };
    std::vector<Key> keys;
    reserveLarge(keys, lengths.size());
    std::string_view shared;
    for (StringPool::Code code = 0; code < lengths.size(); ++code) {
        if (lengths[code] == 0)
            continue;
        const std::string_view id = idOf(code);
        shared =
            keys.empty() ? id : std::string_view(id.begin(), std::ranges::mismatch(id, shared).in1);
        keys.push_back({0, code});
    }
    for (Key& key : keys) {
        const std::string_view rest = idOf(key.code).substr(shared.size());
        for (std::size_t i = 0; i < sizeof key.bytes; ++i)
            key.bytes =
                key.bytes << 8 | (i < rest.size() ? static_cast<unsigned char>(rest[i]) : 0U);
    }
    // UTF-8 sorts by bytes as Python sorts by characters.
    const auto isBefore = [&](Key a, Key b) {
        return a.bytes != b.bytes
                   ? a.bytes < b.bytes
                   : std::pair(idOf(a.code), a.code) < std::pair(idOf(b.code), b.code);
    };
    if (constexpr std::size_t few = 20'000; keys.size() <= few) {
        std::ranges::sort(keys, isBefore);
    } else if (!std::ranges::is_sorted(keys, isBefore)) {
        // Dealing them by their first bytes leaves short runs to sort.
        constexpr int shift = 40;
        constexpr std::size_t keysInPart = 65'536;
        std::vector<Key> dealt;
        resizeLarge(dealt, keys.size(), threads);
        std::unordered_map<std::uint64_t, std::size_t> ends;
        for (const Key key : keys)
            ++ends[key.bytes >> shift];
        std::vector<std::pair<std::uint64_t, std::size_t>> runs(ends.begin(), ends.end());
        std::ranges::sort(runs);
        std::vector<std::size_t> starts = {0};
        for (const auto& [first, count] : runs)
            starts.push_back((ends[first] = starts.back()) + count);
        for (const Key key : keys)
            dealt[ends[key.bytes >> shift]++] = key;
        keys = std::move(dealt);
        parallelFor(threads, keys.size() / keysInPart + 1, [&](std::size_t part) {
            for (auto start = std::ranges::lower_bound(starts, part * keysInPart);
                 *start < std::min(keys.size(), (part + 1) * keysInPart); ++start)
                std::sort(keys.data() + start[0], keys.data() + start[1], isBefore);
        });
    }
    std::vector<StringPool::Code> sorted(keys.size());
    std::ranges::transform(keys, sorted.begin(), &Key::code);
    return sorted;
}

} // namespace

std::vector<StringPool::Code> layOutTraces(const IdOfCode& idOf,
                                           const std::vector<EventIndex>& lengths, Traces& traces,
                                           int threads) {
    std::vector<StringPool::Code> sorted = sortedById(idOf, lengths, threads);
    std::vector<std::uint32_t> placeOfCode;
    resizeLarge(placeOfCode, lengths.size(), threads);
    traces.starts.assign(sorted.size() + 1, 0);
    for (std::uint32_t place = 0; place < sorted.size(); ++place) {
        placeOfCode[sorted[place]] = place;
        traces.starts[place + 1] = lengths[sorted[place]];
    }
    std::partial_sum(traces.starts.begin(), traces.starts.end(), traces.starts.begin());
    resizeLarge(traces.ids, sorted.size(), threads);
    traces.fileOrder.reserve(sorted.size());
    for (StringPool::Code code = 0; code < lengths.size(); ++code) {
        __builtin_prefetch(traces.ids.data() +
                               placeOfCode[std::min<std::size_t>(code + 16, lengths.size() - 1)],
                           1);
        if (lengths[code] > 0) {
            traces.ids[placeOfCode[code]] = idOf(code);
            traces.fileOrder.push_back(placeOfCode[code]);
        }
    }
    return sorted;
}

TraceOrder::TraceOrder(const std::vector<std::string_view>& ids,
                       std::shared_ptr<const Arena> storage, const std::vector<TraceRun>& runs)
    : traces_{.storage = std::move(storage)} {
    std::vector<std::uint32_t> runCounts(ids.size());
    std::vector<EventIndex> lengths(ids.size());
    for (const TraceRun run : runs) {
        ++runCounts[run.trace];
        lengths[run.trace] += run.length;
    }
    std::vector<std::uint32_t> nextMove(ids.size());
    std::uint32_t moveCount = 0;
    for (const StringPool::Code trace :
         layOutTraces([&](StringPool::Code code) { return ids[code]; }, lengths, traces_)) {
        nextMove[trace] = moveCount;
        moveCount += runCounts[trace];
    }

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
