#include "log/mapping/case_groups.h"

#include "base/text.h"
#include "log/import/trace_order.h"

namespace dltl::core {

CaseGroups groupByCase(const Column& cases, const BitVector& kept, ImportReport& report) {
    std::vector<std::string_view> ids;
    for (const Value id : cases.values)
        ids.push_back(id.text());
    std::vector<TraceRun> runs;
    std::vector<EventIndex> rows;
    rows.reserve(kept.count());
    runs.reserve(kept.count());
    kept.forEachSet(0, kept.size(), [&](std::size_t row) {
        if (runs.empty() || runs.back().trace != cases.codes[row])
            runs.push_back({cases.codes[row], 0});
        ++runs.back().length;
        rows.push_back(static_cast<EventIndex>(row));
    });
    const TraceOrder order(ids, cases.storage, runs);
    if (const std::size_t emptied = ids.size() - 1 - order.traces().ids.size(); emptied > 0)
        report.warn(ImportReport::Topic::EmptyTraces,
                    concat("dropped ", counted(emptied, "case"), " with no event left"), emptied);
    return {order.traces(), order.arrange(std::move(rows))};
}

} // namespace dltl::core
