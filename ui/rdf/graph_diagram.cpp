#include "rdf/graph_diagram.h"

#include "graph/vocabulary.h"
#include "widgets/text.h"

#include <functional>

namespace dltl::ui {
namespace {

Box boxOf(const core::ShownTerm& term) {
    constexpr std::size_t longestTip = 1500;
    const QString name = qt(term.name);
    if (term.kind == core::RdfTerm::Kind::Literal)
        return {.title = "“" + qt(term.label) + "”",
                .subtitle = name.section('"', -1),
                .tip = qt(term.name.substr(0, longestTip)) +
                       (term.name.size() > longestTip ? "…" : ""),
                .isSquare = true};
    Box box{.title = qt(term.label),
            .subtitle = name,
            .tip = (qt(term.label.substr(0, longestTip)) + '\n' + qt(term.text)).trimmed(),
            .isBold = term.isThisEvent};
    if (term.codeSystem) {
        box.category = static_cast<int>(*term.codeSystem);
        const core::CodeSystem& system = core::codeSystems[*term.codeSystem];
        box.tip += '\n' + qt(system.name) + ". Double-click to test for this code.";
    }
    if (box.title.isEmpty() && term.isThisEvent)
        box.title = "This event";
    if (box.title.isEmpty())
        std::swap(box.title, box.subtitle);
    return box;
}

} // namespace

GraphDiagram diagramOf(const core::EventGraph& graph) {
    constexpr std::size_t mostTriples = 120;
    std::vector<core::ShownTriple> triples = graph.triples;
    if (triples.size() > mostTriples)
        std::ranges::stable_partition(triples, std::mem_fn(&core::ShownTriple::isWitness));
    GraphDiagram made{.omittedTriples = triples.size() - std::min(triples.size(), mostTriples)};
    triples.resize(triples.size() - made.omittedTriples);

    std::vector<Box>& boxes = made.diagram.boxes;
    const auto boxFor = [&](std::size_t term, bool isMarked) {
        auto index = static_cast<std::size_t>(std::ranges::find(made.termOfBox, term) -
                                              made.termOfBox.begin());
        if (index == boxes.size() || graph.terms[term].kind == core::RdfTerm::Kind::Literal) {
            index = boxes.size();
            boxes.push_back(boxOf(graph.terms[term]));
            made.termOfBox.push_back(term);
        }
        boxes[index].isMarked = boxes[index].isMarked || isMarked;
        return static_cast<int>(index);
    };
    for (const core::ShownTriple& triple : triples) {
        const int from = boxFor(triple.subject, triple.isWitness);
        if (!triple.isLabel)
            made.diagram.arrows.push_back({from, boxFor(triple.object, triple.isWitness),
                                           qt(graph.terms[triple.predicate].name), !triple.isOwn,
                                           triple.isWitness});
    }
    // The case stands above the event, which saves a column.
    std::vector<Arrow>& arrows = made.diagram.arrows;
    const auto fromCase = std::ranges::find_if(arrows, [&](const Arrow& arrow) {
        return graph.terms[made.termOfBox[arrow.to]].isThisEvent &&
               std::ranges::count(arrows, arrow.from, &Arrow::from) == 1 &&
               std::ranges::count(arrows, arrow.from, &Arrow::to) == 0;
    });
    if (fromCase != arrows.end())
        fromCase->isSideways = true;
    return made;
}

} // namespace dltl::ui
