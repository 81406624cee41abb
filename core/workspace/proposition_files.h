// Files of propositions, and the names under which formulas call them.
#pragma once

#include "expr/supplied_module.h"
#include "workspace/workspace.h"

namespace dltl::core {

/// PROP, and the file's own name if that can name a module.
std::vector<std::string> moduleNamesFor(const std::string& path);

/// The supplier with the file, Python or SPARQL, loaded afresh. Throws a Failure unless formulas on
/// this log could call a module by that name.
SupplierPtr withFile(const PropositionSupplier& supplier, const PropositionFile& file,
                     const EventLog& log, const std::shared_ptr<const KnowledgeGraph>& graph,
                     Job& job);

/// As far as it is known before it has run.
std::shared_ptr<const SuppliedModule> unloadedModule(const std::string& path);

/// Differs once Python could run other code from this file, or import another module from this
/// folder.
std::string fingerprintOf(const std::string& path);

} // namespace dltl::core
