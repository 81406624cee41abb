// The traces and events of a whole XES file as cells, and the log that is made of them.
#pragma once

#include "log/import/import.h"
#include "log/xes/xes_parser.h"

namespace dltl::core {

struct XesTables {
    /// The parts come in file order.
    void add(XesPart part, std::size_t linesBefore);

    XesHeader header;
    RawTable traces;
    RawTable events;
    StringPool traceKeys;
    StringPool eventKeys;
    std::vector<EventIndex> traceLengths;
    Occurrences repeatedKeys;
    Occurrences skippedElements;
};

LoadedLog buildXesLog(const std::string& path, XesTables tables, const LoadOptions& options,
                      Job& job);

} // namespace dltl::core
