#include "logic/rdf/graph_source.h"

#include "editing/graph_snippets.h"
#include "graph/vocabulary.h"
#include "widgets/text.h"

namespace dltl::ui {
namespace {

/// The formula whose propositions are highlighted.
struct Question {
    core::FormulaPtr formula;
    core::SupplierPtr supplier;
};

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

Diagram diagramOf(const core::GraphSketch& sketch, const core::EventGraph& graph) {
    Diagram diagram;
    for (const auto& [term, isWitness] : sketch.nodes)
        diagram.boxes.emplace_back(boxOf(graph.terms[term])).isMarked = isWitness;
    for (const auto& [from, to, triple, isSideways] : sketch.edges)
        diagram.arrows.push_back({static_cast<int>(from), static_cast<int>(to),
                                  qt(graph.terms[triple.predicate].name), !triple.isOwn,
                                  triple.isWitness, isSideways});
    return diagram;
}

GraphScenePtr sceneOf(const core::EventGraphs& graphs, core::EventIndex event,
                      const Question& question, const core::Prefixes& prefixes, const QFont& font,
                      core::Job& job) {
    const core::EventLog& log = graphs.log();
    const std::size_t trace = log.traceOf(event);
    GraphScene scene{"Event " + number(log.positionOf(event)) + " of " +
                     number(log.eventsOf(trace).size()) + " in " + qt(log.traceId(trace))};
    if (question.formula)
        scene.witnesses = core::witnessesAt(event, *question.formula, log, *question.supplier, job);
    scene.graph = core::eventGraph(graphs, event, scene.witnesses.triples, prefixes);
    scene.sketch = core::sketchOf(scene.graph);
    scene.diagram = diagramOf(scene.sketch, scene.graph);
    try {
        if (!scene.graph.triples.empty())
            scene.diagram.layout = layOut(scene.diagram, font, job);
    } catch (const core::Failure& failure) {
        scene.drawingFault = sentenceOf(failure.diagnostic());
    }
    return std::make_shared<const GraphScene>(std::move(scene));
}

} // namespace

GraphSource::GraphSource(Graphs& graphs, const Propositions& propositions, const Browsing& browsing,
                         const Inspection& inspection, Lanes& lanes, Notices& notices,
                         const QFont& font)
    : graphs_(graphs), propositions_(propositions), browsing_(browsing), inspection_(inspection),
      notices_(notices), font_(font), lane_(lanes) {
    connect(&graphs, &Graphs::changed, this, &GraphSource::follow, Qt::QueuedConnection);
    connect(&browsing, &Browsing::selectionChanged, this, &GraphSource::follow);
    connect(&browsing, &Browsing::staleChanged, this, &GraphSource::follow);
    connect(&inspection, &Inspection::pickChanged, this, &GraphSource::follow);
}

void GraphSource::setWatched(bool isWatched) {
    isWatched_ = isWatched;
    follow();
}

void GraphSource::setTrial(TrialPtr trial) {
    if (trial == trial_)
        return;
    trial_ = std::move(trial);
    follow();
}

void GraphSource::follow() {
    if (isWatched_)
        graphs_.want();
    const core::EventGraphsPtr graphs = graphs_.loaded();
    const std::optional<core::EventIndex> event = browsing_.selectedEvent();
    const auto show = [this](GraphScenePtr scene) {
        scene_ = std::move(scene);
        emit changed();
    };
    if (!isWatched_ || !graphs || !event || &browsing_.listing()->events() != &graphs->log()) {
        lane_.cancel();
        return show(nullptr);
    }
    Question question;
    const core::ResultPtr& result = inspection_.result();
    if (trial_)
        question = {trial_->result->tree, trial_->result->analysis->supplier};
    else if (result && !browsing_.isStale())
        question = {inspection_.parts()[inspection_.pickedPart()].formula,
                    result->analysis->supplier};
    lane_.compute(
        [graphs, at = *event, question, font = font_,
         prefixes = core::knownPrefixes(*graphs, propositions_.modules())](core::Job& job) {
            return sceneOf(*graphs, at, question, prefixes, font, job);
        },
        show,
        [this, show](const core::Diagnostic& fault) {
            show(nullptr);
            notices_.onFailure("drawing")(fault);
        });
}

} // namespace dltl::ui
