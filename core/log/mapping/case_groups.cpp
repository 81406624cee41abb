#include "log/mapping/case_groups.h"

#include "base/allocator.h"
#include "base/text.h"
#include "log/import/trace_order.h"

namespace dltl::core {

CaseGroups groupByCase(const Column& cases, const BitVector& kept, int threads,
                       ImportReport& report) {
    std::vector<EventIndex> counts(cases.values.size());
    kept.forEachSet(0, kept.size(), [&](std::size_t row) { ++counts[cases.codes[row]]; });
    Traces traces{.storage = cases.storage};
    const std::vector<StringPool::Code> sorted = layOutTraces(
        [&](StringPool::Code code) { return cases.values[code].text(); }, counts, traces, threads);
    if (const std::size_t emptied = cases.values.size() - 1 - sorted.size(); emptied > 0)
        report.warn(ImportReport::Topic::EmptyTraces,
                    concat("dropped ", counted(emptied, "case"), " with no event left"), emptied);

    std::vector<EventIndex> next = std::move(counts);
    for (std::size_t trace = 0; trace < sorted.size(); ++trace)
        next[sorted[trace]] = traces.starts[trace];
    std::vector<EventIndex> rows;
    reserveLarge(rows, traces.starts.back());
    rows.resize(traces.starts.back());
    kept.forEachSet(0, kept.size(), [&](std::size_t row) {
        rows[next[cases.codes[row]]++] = static_cast<EventIndex>(row);
    });
    return {std::move(traces), std::move(rows)};
}

} // namespace dltl::core
