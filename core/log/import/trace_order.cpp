#include "log/import/trace_order.h"

#include "base/allocator.h"
#include "base/parallel.h"

#include <algorithm>
#include <numeric>

namespace dltl::core {
namespace {

constexpr std::size_t keysInPart = 32'768;

struct IdKey {
    std::uint64_t
        bytes; ///< The next eight of the id, after those that it shares with its neighbours.
    StringPool::Code code;
};

void takeBytes(std::span<IdKey> keys, std::size_t offset, const IdOfCode& idOf) {
    for (IdKey& key : keys) {
        const std::string_view id = idOf(key.code);
        for (std::size_t i = offset; i < offset + sizeof key.bytes; ++i)
            key.bytes = key.bytes << 8 | (i < id.size() ? static_cast<unsigned char>(id[i]) : 0U);
    }
}

/// Eight bytes at a time, since fetching two ids for each comparison takes far longer. UTF-8 sorts
/// by bytes as Python sorts by characters.
void sortKeys(std::span<IdKey> keys, std::size_t offset, const IdOfCode& idOf) {
    constexpr std::size_t deepest = 256;
    if (!std::ranges::is_sorted(keys, {}, &IdKey::bytes))
        std::ranges::sort(keys, {}, &IdKey::bytes);
    for (auto begin = keys.begin(), end = begin; begin != keys.end(); begin = end) {
        end = std::find_if(begin, keys.end(), [&](IdKey it) { return it.bytes != begin->bytes; });
        if (end - begin > 4 && offset < deepest) {
            takeBytes({begin, end}, offset + sizeof IdKey::bytes, idOf);
            sortKeys({begin, end}, offset + sizeof IdKey::bytes, idOf);
        } else if (end - begin > 1) {
            std::ranges::sort(begin, end, {},
                              [&](IdKey it) { return std::pair(idOf(it.code), it.code); });
        }
    }
}

/// By `bytes` alone, two bytes at a time from the last.
void radixSort(std::vector<IdKey>& keys, int threads) {
    constexpr int bits = 16;
    std::uint64_t differing = 0;
    for (const IdKey key : keys)
        differing |= key.bytes ^ keys[0].bytes;
    std::vector<IdKey> dealt;
    resizeLarge(dealt, keys.size(), threads);
    std::vector<std::uint32_t> next;
    for (int shift = 0; shift < 64; shift += bits) {
        if (static_cast<std::uint16_t>(differing >> shift) == 0)
            continue;
        next.assign(std::size_t{1} << bits, 0);
        for (const IdKey key : keys)
            ++next[static_cast<std::uint16_t>(key.bytes >> shift)];
        std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
        for (const IdKey key : keys)
            dealt[next[static_cast<std::uint16_t>(key.bytes >> shift)]++] = key;
        keys.swap(dealt);
    }
}

/// The codes that have events, in the order of their ids.
std::vector<StringPool::Code> sortedById(const IdOfCode& idOf,
                                         const std::vector<EventIndex>& lengths, int threads) {
    std::vector<IdKey> keys;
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
    const std::size_t parts = keys.size() / keysInPart + 1;
    parallelForParts(threads, keys.size(), keysInPart, [&](std::size_t begin, std::size_t end) {
        takeBytes({keys.data() + begin, keys.data() + end}, shared.size(), idOf);
    });
    if (parts > 1 && !std::ranges::is_sorted(keys, {}, &IdKey::bytes))
        radixSort(keys, threads);
    // Keys with the same bytes stay in one part.
    std::vector<std::size_t> starts = {0};
    for (std::size_t part = 1; part < parts; ++part)
        starts.push_back(
            std::ranges::upper_bound(keys, keys[part * keysInPart - 1].bytes, {}, &IdKey::bytes) -
            keys.begin());
    starts.push_back(keys.size());
    parallelFor(threads, parts, [&](std::size_t part) {
        sortKeys({keys.data() + starts[part], keys.data() + starts[part + 1]}, shared.size(), idOf);
    });
    std::vector<StringPool::Code> sorted(keys.size());
    std::ranges::transform(keys, sorted.begin(), &IdKey::code);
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
    parallelForParts(threads, sorted.size(), keysInPart, [&](std::size_t begin, std::size_t end) {
        for (std::size_t place = begin; place < end; ++place) {
            placeOfCode[sorted[place]] = static_cast<std::uint32_t>(place);
            traces.starts[place + 1] = lengths[sorted[place]];
        }
    });
    std::partial_sum(traces.starts.begin(), traces.starts.end(), traces.starts.begin());
    resizeLarge(traces.ids, sorted.size(), threads);
    parallelForParts(threads, lengths.size(), keysInPart, [&](std::size_t begin, std::size_t end) {
        for (std::size_t code = begin; code < end; ++code) {
            __builtin_prefetch(traces.ids.data() + placeOfCode[std::min(code + 16, end - 1)], 1);
            if (lengths[code] > 0)
                traces.ids[placeOfCode[code]] = idOf(static_cast<StringPool::Code>(code));
        }
    });
    traces.fileOrder.reserve(sorted.size());
    for (StringPool::Code code = 0; code < lengths.size(); ++code)
        if (lengths[code] > 0)
            traces.fileOrder.push_back(placeOfCode[code]);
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
