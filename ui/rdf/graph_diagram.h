// An event's graph as boxes and arrows.
#pragma once

#include "canvas/diagram.h"
#include "report/event_graph.h"

namespace dltl::ui {

struct GraphDiagram {
    Diagram diagram;
    std::vector<std::size_t> termOfBox;
    std::size_t omittedTriples = 0; ///< Beyond what stays readable. Witnesses are drawn first.
};

/// Not laid out yet. A label goes into its subject's box, and each other literal gets a box of its
/// own, since equal texts say nothing about each other.
GraphDiagram diagramOf(const core::EventGraph& graph);

} // namespace dltl::ui
