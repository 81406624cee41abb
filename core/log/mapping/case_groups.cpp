#include "log/mapping/case_groups.h"

#include "base/allocator.h"
#include "base/parallel.h"
#include "base/text.h"
#include "log/import/trace_order.h"
#include "table/name_hints.h"

#include <utility>

namespace dltl::core {

CaseGroups groupByCase(const Column& cases, const BitVector& kept, int threads,
                       ImportReport& report) {
    // Each of two halves of the rows is counted and placed on its own.
    const std::array bounds = {std::size_t{0}, kept.size() / 2, kept.size()};
    const int threadsForHalves = kept.size() > 100'000 ? threads : 1;
    std::array<std::vector<EventIndex>, 2> next;
    parallelFor(threadsForHalves, 2, [&](std::size_t half) {
        resizeLarge(next[half], cases.values.size(), 1);
        kept.forEachSet(bounds[half], bounds[half + 1],
                        [&](std::size_t row) { ++next[half][cases.codes[row]]; });
    });
    std::vector<EventIndex>& counts = next[1];
    std::ranges::transform(counts, next[0], counts.begin(), std::plus());
    Traces traces{.storage = cases.storage};
    const std::vector<StringPool::Code> sorted = layOutTraces(
        [&](StringPool::Code code) { return cases.values[code].text(); }, counts, traces, threads);
    std::size_t emptied = 0;
    for (std::size_t code = 1; code < counts.size() && sorted.size() + 1 < counts.size(); ++code)
        emptied += counts[code] == 0 && !labelsTotal(cases.values[code].text()) ? 1 : 0;
    if (emptied > 0)
        report.warn(ImportReport::Topic::EmptyTraces,
                    concat("dropped ", counted(emptied, "case"), " with no event left"), emptied);

    for (std::size_t trace = 0; trace < sorted.size(); ++trace)
        next[1][sorted[trace]] = traces.starts[trace];
    for (std::size_t code = 0; code < counts.size(); ++code)
        next[1][code] += std::exchange(next[0][code], next[1][code]);
    std::vector<EventIndex> rows;
    resizeLarge(rows, traces.starts.back(), threads);
    parallelFor(threadsForHalves, 2, [&](std::size_t half) {
        constexpr std::size_t ahead = 32;
        EventIndex* const places = next[half].data();
        const std::uint32_t* const codes = cases.codes.data();
        kept.forEachSet(bounds[half], bounds[half + 1], [&](std::size_t row) {
            __builtin_prefetch(rows.data() + places[codes[std::min(row + ahead, kept.size() - 1)]],
                               1);
            rows[places[codes[row]]++] = static_cast<EventIndex>(row);
        });
    });
    return {std::move(traces), std::move(rows)};
}

} // namespace dltl::core
