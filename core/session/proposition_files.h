// Files of propositions, and the names under which formulas call them.
#pragma once

#include "expr/supplied_module.h"
#include "session/workspace.h"

namespace dltl::core {

class EventLog;
class Job;
class KnowledgeGraph;

/// The module's name and the file of a `_LOAD`. Throws a Failure if either is missing.
PropositionFile fileToLoad(std::string_view arguments);

/// PROP, and the file's own name if that can name a module.
std::vector<std::string> moduleNamesFor(const std::string& path);

/// The supplier with the file, Python or SPARQL, loaded afresh. Throws a Failure unless formulas on
/// this log could call a module by that name.
SupplierPtr withFile(const PropositionSupplier& supplier, const PropositionFile& file,
                     const EventLog& log, const std::shared_ptr<const KnowledgeGraph>& graph,
                     Job& job);

/// As far as it is known before it has run.
std::shared_ptr<const SuppliedModule> unloadedModule(const std::string& path);

} // namespace dltl::core
