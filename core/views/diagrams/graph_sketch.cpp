#include "views/diagrams/graph_sketch.h"

#include "base/text.h"

namespace dltl::core {

GraphSketch sketchOf(const EventGraph& graph) {
    using Edge = GraphSketch::Edge;
    constexpr std::size_t mostTriples = 120;
    std::vector<ShownTriple> triples = graph.triples;
    if (triples.size() > mostTriples)
        std::ranges::stable_partition(triples, std::mem_fn(&ShownTriple::isWitness));
    GraphSketch sketch{.omittedTriples = triples.size() - std::min(triples.size(), mostTriples)};
    triples.resize(triples.size() - sketch.omittedTriples);

    const auto nodeFor = [&](std::size_t term, bool isWitness) {
        auto node = std::ranges::find(sketch.nodes, term, &GraphSketch::Node::term);
        if (node == sketch.nodes.end() || graph.terms[term].kind == RdfTerm::Kind::Literal)
            node = sketch.nodes.insert(sketch.nodes.end(), GraphSketch::Node{term});
        node->isWitness = node->isWitness || isWitness;
        return static_cast<std::size_t>(node - sketch.nodes.begin());
    };
    for (const ShownTriple& triple : triples) {
        const std::size_t from = nodeFor(triple.subject, triple.isWitness);
        if (!triple.isLabel)
            sketch.edges.push_back({from, nodeFor(triple.object, triple.isWitness), triple});
    }

    const auto fromCase = std::ranges::find_if(sketch.edges, [&](const Edge& edge) {
        return graph.terms[edge.triple.object].isThisEvent &&
               std::ranges::count(sketch.edges, edge.from, &Edge::from) == 1 &&
               std::ranges::count(sketch.edges, edge.from, &Edge::to) == 0;
    });
    if (fromCase != sketch.edges.end())
        fromCase->isSideways = true;
    return sketch;
}

std::string witnessesText(const Witnesses& witnesses) {
    const auto& [triples, trueCalls, falseCalls] = witnesses;
    if (!trueCalls.empty())
        return concat("Highlighted: why ", join(trueCalls, " and "),
                      trueCalls.size() > 1 ? " hold" : " holds", " here.");
    return falseCalls.empty() ? "" : concat("False here: ", join(falseCalls, ", "), '.');
}

} // namespace dltl::core
