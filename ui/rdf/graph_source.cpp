#include "rdf/graph_source.h"

#include "state/workbench.h"
#include "widgets/text.h"

namespace dltl::ui {
namespace {

/// The formula whose propositions are highlighted.
struct Question {
    core::FormulaPtr formula;
    core::SupplierPtr supplier;
};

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
    scene.drawing = diagramOf(scene.graph);
    try {
        if (!scene.graph.triples.empty())
            scene.drawing.diagram.layout = layOut(scene.drawing.diagram, font, job);
    } catch (const core::Failure& failure) {
        scene.drawingFault = sentenceOf(failure.diagnostic());
    }
    return std::make_shared<const GraphScene>(std::move(scene));
}

} // namespace

GraphSource::GraphSource(Workbench& workbench, const QFont& font)
    : workbench_(workbench), font_(font), lane_(workbench.lanes) {
    connect(&workbench.graphs, &Graphs::changed, this, &GraphSource::follow, Qt::QueuedConnection);
    connect(&workbench.browsing, &Browsing::selectionChanged, this, &GraphSource::follow);
    connect(&workbench.browsing, &Browsing::staleChanged, this, &GraphSource::follow);
    connect(&workbench.inspection, &Inspection::pickChanged, this, &GraphSource::follow);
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
        workbench_.graphs.want();
    const core::EventGraphsPtr graphs = workbench_.graphs.loaded();
    const std::optional<core::EventIndex> event = workbench_.browsing.selectedEvent();
    const auto show = [this](GraphScenePtr scene) {
        scene_ = std::move(scene);
        emit changed();
    };
    if (!isWatched_ || !graphs || !event ||
        &workbench_.browsing.listing()->events() != &graphs->log()) {
        lane_.cancel();
        return show(nullptr);
    }
    Question question;
    const CheckedPtr& checked = workbench_.inspection.checked();
    if (trial_)
        question = {trial_->result.formula, trial_->supplier};
    else if (checked && !workbench_.browsing.isStale())
        question = {checked->parts[workbench_.inspection.pickedPart()].formula, checked->supplier};
    lane_.replace(
        computing(
            [graphs, at = *event, question, font = font_,
             prefixes = core::knownPrefixes(*graphs, workbench_.propositions.modules())](
                core::Job& job) { return sceneOf(*graphs, at, question, prefixes, font, job); },
            show),
        [this, show](const core::Diagnostic& fault) {
            show(nullptr);
            workbench_.notices.onFailure("drawing")(fault);
        });
}

} // namespace dltl::ui
