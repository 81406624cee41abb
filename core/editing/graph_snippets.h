// Concepts of a graph, written as a formula or a query must have them.
#pragma once

#include "editing/snippets.h"
#include "expr/supplied_module.h"
#include "graph/knowledge_graph.h"

namespace dltl::core {

/// Those of the usual vocabularies, of the RDF files and of the .rq files.
Prefixes knownPrefixes(const EventGraphs& graphs, const SuppliedModules& modules);

/// The condition `function(event, iri)`; nothing unless an .rq file defines such a function.
/// It starts a formula with `F`, since alone it would ask only about the first event.
std::optional<Snippet> conceptSnippet(std::string_view function, std::string_view iri,
                                      const EventGraphs& graphs, const SuppliedModules& modules,
                                      std::string_view beforeCursor);

} // namespace dltl::core
