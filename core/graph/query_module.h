// Files of SPARQL propositions, as modules that formulas call.
#pragma once

#include "expr/supplied_module.h"
#include "graph/knowledge_graph.h"
#include "graph/query/definitions.h"

namespace dltl::core {

/// A fault in the file is noted in the module. The graph is not loaded yet.
SuppliedModulePtr loadQueryModule(const std::string& path, const KnowledgeGraphPtr& graph);

SuppliedModule moduleOf(Definitions definitions, const KnowledgeGraphPtr& graph);

} // namespace dltl::core
