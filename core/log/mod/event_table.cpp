#include "log/mod/event_table.h"
#include "base/allocator.h"

namespace dltl::core {
namespace {

template <typename T>
auto appendCells(std::vector<T>& cells, const std::vector<T>& added) {
    if (cells.size() + added.size() >
        cells.capacity()) // Pages that are never written cost nothing.
        reserveLarge(cells, 4 * (cells.size() + added.size()));
    return cells.insert(cells.end(), added.begin(), added.end());
}

} // namespace

void EventTable::append(const EventTable& part) {
    const std::vector<StringPool::Code> traceCodes = traceIds.merge(part.traceIds);
    for (const TraceRun run : part.runs)
        runs.push_back({traceCodes[run.trace], run.length});
    eventCount += part.eventCount;

    for (std::size_t i = 0; i < columns.size(); ++i) {
        ModColumn& column = columns[i];
        const ModColumn& added = part.columns[i];
        appendCells(column.numbers, added.numbers);
        const std::vector<StringPool::Code> codes = column.texts.merge(added.texts);
        const auto first = appendCells(column.codes, added.codes);
        std::transform(first, column.codes.end(), first, [&](auto code) { return codes[code]; });
    }
}

} // namespace dltl::core
