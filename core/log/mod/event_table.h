// Events as the .mod reader meets them, before they are grouped into traces.
#pragma once

#include "log/import/trace_order.h"

namespace dltl::core {

/// A column being read: either `numbers`, or `codes` into `texts`.
struct ModColumn {
    std::vector<double> numbers;
    std::vector<StringPool::Code> codes;
    StringPool texts;
};

struct EventTable {
    explicit EventTable(std::size_t columnCount) : columns(columnCount) {}

    /// Starts an event, whose cells the caller then appends to the columns.
    void addEvent(std::string_view traceId) {
        if (runs.empty() || traceIds[runs.back().trace] != traceId)
            runs.push_back({traceIds.intern(traceId), 0});
        ++runs.back().length;
        ++eventCount;
    }

    /// Appends the events of a later part of the file.
    void append(const EventTable& part);

    StringPool traceIds;
    std::vector<TraceRun> runs;
    std::vector<ModColumn> columns;
    std::size_t eventCount = 0;
};

} // namespace dltl::core
