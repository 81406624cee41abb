#include "views/diagrams/graph_view.h"

#include "base/text.h"
#include "graph/vocabulary.h"

namespace dltl::core {
namespace {

Diagram::Box boxOfTerm(const ShownTerm& term) {
    constexpr std::size_t longestTip = 1500;
    if (term.kind == RdfTerm::Kind::Literal)
        return {.title = "“" + term.label + "”",
                .subtitle = term.name.substr(term.name.rfind('"') + 1),
                .tip = term.name.substr(0, longestTip) + (term.name.size() > longestTip ? "…" : ""),
                .isSquare = true};
    Diagram::Box box{.title = term.label,
                     .subtitle = term.name,
                     .tip =
                         std::string(trimmed(term.label.substr(0, longestTip) + '\n' + term.text)),
                     .isBold = term.isThisEvent};
    if (term.codeSystem) {
        box.category = static_cast<int>(*term.codeSystem);
        box.tip += concat('\n', codeSystems[*term.codeSystem].name,
                          ". Double-click to test for this code.");
    }
    if (box.title.empty() && term.isThisEvent)
        box.title = "This event";
    if (box.title.empty())
        std::swap(box.title, box.subtitle);
    return box;
}

} // namespace

const ShownTerm& EventGraphView::termOfCell(std::size_t triple, std::size_t column) const {
    const ShownTriple& row = graph.triples[triple];
    return graph.terms[std::array{row.subject, row.predicate, row.object}[column]];
}

std::string EventGraphView::status() const {
    if (graph.triples.empty())
        return {};
    std::string text = witnessesText(witnesses);
    if (text.empty())
        text = "Double-click a code to test for it. Drag to pan, and scroll to zoom.";
    if (sketch.omittedTriples == 0)
        return text;
    return concat("Only the table has ", grouped(sketch.omittedTriples), " of these triples. ",
                  text);
}

EventGraphView viewOfGraph(const EventGraphs& graphs, EventIndex event,
                           const GraphQuestion& question, const Prefixes& prefixes, Job& job) {
    const EventLog& log = graphs.log();
    const std::size_t trace = log.traceOf(event);
    EventGraphView view{concat("Event ", grouped(log.positionOf(event)), " of ",
                               grouped(log.eventsOf(trace).size()), " in ", log.traceId(trace))};
    if (question.formula)
        view.witnesses = witnessesAt(event, *question.formula, log, *question.supplier, job);
    view.graph = eventGraph(graphs, event, view.witnesses.triples, prefixes);
    view.sketch = sketchOf(view.graph);
    return view;
}

Diagram diagramOfGraph(const EventGraphView& view) {
    Diagram diagram;
    for (const auto& [term, isWitness] : view.sketch.nodes)
        diagram.boxes.emplace_back(boxOfTerm(view.graph.terms[term])).isMarked = isWitness;
    for (const auto& [from, to, triple, isSideways] : view.sketch.edges)
        diagram.arrows.push_back({from, to, view.graph.terms[triple.predicate].name, !triple.isOwn,
                                  triple.isWitness, isSideways});
    return diagram;
}

std::string trialCountsText(const QueryTrial& trial) {
    const BitVector& truth = trial.result->outcomes->truth();
    return concat("Holds at ", grouped(truth.count()), " of ", counted(truth.size(), "event"),
                  ", in ", counted(trial.traces.count(), "trace"), '.');
}

} // namespace dltl::core
