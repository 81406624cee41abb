// Which terms of an event's graph get a box, and which triples an arrow.
#pragma once

#include "insight/graph_questions.h"
#include "views/diagrams/event_graph.h"

namespace dltl::core {

struct GraphSketch {
    struct Node {
        std::size_t term = 0;
        bool isWitness = false;
    };

    struct Edge {
        std::size_t from = 0; ///< Among the nodes.
        std::size_t to = 0;
        ShownTriple triple;
        bool isSideways =
            false; ///< From the case, which stands above the event and so saves a column.
    };

    std::vector<Node> nodes;
    std::vector<Edge> edges;
    std::size_t omittedTriples = 0; ///< Beyond what stays readable. Witnesses are drawn first.
};

/// A label goes into its subject's box, and each other literal gets a box of its own, since equal
/// texts say nothing about each other.
GraphSketch sketchOf(const EventGraph& graph);

/// What the highlighted triples show, or which calls are false; empty if there are no calls.
std::string witnessesText(const Witnesses& witnesses);

} // namespace dltl::core
