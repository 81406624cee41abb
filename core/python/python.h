// Python as the supplier of what does not run natively.
#pragma once

#include "expr/supplied_module.h"

#include <functional>

namespace dltl::core {

class EventLog;
class KnowledgeGraph;

struct PythonOptions {
    std::string environment; ///< The folder of a virtual environment whose packages are importable.
    /// Gets what the code prints, on Python's thread. Without it, that goes to standard output.
    std::function<void(const std::string&)> print;
    std::shared_ptr<const KnowledgeGraph> graph; ///< Null for the one beside the log.
    /// Asked, on any thread, each time that code is about to run. Without it, all may.
    std::function<bool()> mayRun;
};

/// Has no modules yet. It starts Python only when it has code to run.
SupplierPtr pythonSupplier(std::shared_ptr<const EventLog> log, PythonOptions options = {});

/// The same, as a function of the log and its graph.
inline auto pythonFor(PythonOptions options = {}) {
    return [given = std::move(options)](std::shared_ptr<const EventLog> log,
                                        std::shared_ptr<const KnowledgeGraph> graph) {
        return pythonSupplier(std::move(log),
                              {given.environment, given.print, std::move(graph), given.mayRun});
    };
}

/// The folder of the virtual or conda environment that the program was started in; or empty.
std::string activeEnvironment();

} // namespace dltl::core
