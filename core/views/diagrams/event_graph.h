// The graph of one event, as a viewer shows it.
#pragma once

#include "graph/knowledge_graph.h"

namespace dltl::core {

struct ShownTerm {
    RdfTerm::Kind kind = RdfTerm::Kind::Iri;
    std::string text;  ///< The whole IRI, or a literal's text.
    std::string name;  ///< As Turtle would write it, with a prefix.
    std::string label; ///< Its rdfs:label or a literal's text, made easier to read.
    std::string inQuery;
    std::optional<std::size_t> codeSystem; ///< Among `codeSystems`.
    bool isThisEvent = false;
};

struct ShownTriple {
    // Among the terms.
    std::size_t subject = 0;
    std::size_t predicate = 0;
    std::size_t object = 0;
    bool isLabel = false; ///< It gives its subject the label shown.
    bool isWitness = false;
    bool isOwn = true; ///< Or else it is of the ontology or of the default graph.
};

struct EventGraph {
    std::vector<ShownTerm> terms;
    std::vector<ShownTriple> triples; ///< The event's own, and then the other witnesses.
};

EventGraph eventGraph(const EventGraphs& graphs, EventIndex event, std::vector<Triple> witnesses,
                      const Prefixes& prefixes);

} // namespace dltl::core
