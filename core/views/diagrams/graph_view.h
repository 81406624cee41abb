// What is shown of one event's graph: its boxes and arrows, its table, and the words beside them.
#pragma once

#include "views/diagrams/diagram.h"
#include "views/diagrams/graph_sketch.h"

namespace dltl::core {

/// The formula whose propositions are highlighted, if there is one.
struct GraphQuestion {
    FormulaPtr formula;
    SupplierPtr supplier;
};

struct EventGraphView {
    std::string title;
    Witnesses witnesses;
    EventGraph graph;
    GraphSketch sketch;

    const ShownTerm& termOfBox(std::size_t box) const {
        return graph.terms[sketch.nodes[box].term];
    }
    /// The columns are subject, predicate and object.
    const ShownTerm& termOfCell(std::size_t triple, std::size_t column) const;
    /// What is highlighted and what is not drawn; empty if there are no triples.
    std::string status() const;
};

/// Throws Cancelled, or a Failure.
EventGraphView viewOfGraph(const EventGraphs& graphs, EventIndex event,
                           const GraphQuestion& question, const Prefixes& prefixes, Job& job);

/// Its boxes are the nodes of the sketch.
Diagram diagramOfGraph(const EventGraphView& view);

/// "Holds at 3 of 20 events, in 2 traces."
std::string trialCountsText(const QueryTrial& trial);

} // namespace dltl::core
