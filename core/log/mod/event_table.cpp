#include "log/mod/event_table.h"

namespace dltl::core {

void EventTable::append(const EventTable& part) {
    const std::vector<StringPool::Code> traceCodes = traceIds.merge(part.traceIds);
    for (const TraceRun run : part.runs)
        runs.push_back({traceCodes[run.trace], run.length});
    eventCount += part.eventCount;

    for (std::size_t i = 0; i < columns.size(); ++i) {
        ModColumn& column = columns[i];
        const ModColumn& added = part.columns[i];
        column.numbers.insert(column.numbers.end(), added.numbers.begin(), added.numbers.end());
        const std::vector<StringPool::Code> codes = column.texts.merge(added.texts);
        const auto first =
            column.codes.insert(column.codes.end(), added.codes.begin(), added.codes.end());
        std::transform(first, column.codes.end(), first, [&](auto code) { return codes[code]; });
    }
}

} // namespace dltl::core
