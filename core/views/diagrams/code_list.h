// The clinical codes that a log's events have in their graphs.
#pragma once

#include "graph/knowledge_graph.h"

namespace dltl::core {

struct ListedCode {
    std::string iri;
    std::string_view system;
    std::string code;
    std::string label;
    std::size_t eventCount = 0;
    std::size_t caseCount = 0;
};

/// The commonest first. Throws Cancelled.
std::vector<ListedCode> codesOf(const EventGraphs& graphs, const Job& job);

} // namespace dltl::core
