// A log as Python holds it.
#pragma once

#include "log/import/import.h"
#include "python/handle.h"
#include "workspace/proposition_files.h"

#include <map>

namespace dltl::core {

/// The values of each of the import options, by its flag.
using FlagValues = std::map<std::string, std::vector<std::string>>;

ImportOptions importOptionsFrom(const FlagValues& values);

struct NativeLog {
    LoadedLog loaded;
    ImportOptions options;
    std::vector<std::pair<bool, std::string>> report;
    std::shared_ptr<const KnowledgeGraph> graph;
    Activities activities;
    bool isLoneTrace = false; ///< One trace is bound to lack some atoms, so that is no surprise.

    const EventLog& events() const { return *loaded.log; }
    /// Each has a supplier of its own, and all share the graph.
    Analysis analysis(const GraphFiles& files = {}) const;
};

/// `source` is a path, or a list of objects whose Arrow streams have about so many rows in all.
NativeLog loadForPython(const py::object& source, std::size_t likelyRows,
                        const ImportOptions& options, const GraphFiles& files);

/// With that object in place of PROP, unless it is None.
SupplierPtr withProps(const SupplierPtr& supplier, const py::object& props);

template <typename Item>
py::list perTrace(const EventLog& log, const Item& item) {
    py::list items(log.traceCount());
    for (std::size_t trace = 0; trace < log.traceCount(); ++trace)
        items[trace] = item(trace);
    return items;
}

} // namespace dltl::core
