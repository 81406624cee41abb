#include "logic/rdf/graph_source.h"

#include "editing/graph_snippets.h"
#include "widgets/text.h"

namespace dltl::ui {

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
    core::GraphQuestion question;
    const core::ResultPtr& result = inspection_.result();
    if (trial_)
        question = {trial_->result->tree, trial_->result->analysis->supplier};
    else if (result && !browsing_.isStale())
        question = {inspection_.parts()[inspection_.pickedPart()].formula,
                    result->analysis->supplier};
    lane_.compute(
        [graphs, at = *event, question, font = font_,
         prefixes = core::knownPrefixes(*graphs, propositions_.modules())](core::Job& job) {
            GraphScene scene{core::viewOfGraph(*graphs, at, question, prefixes, job)};
            try {
                if (!scene.graph.triples.empty())
                    scene.diagram = layOut(core::diagramOfGraph(scene), font, nullptr, job);
            } catch (const core::Failure& failure) {
                scene.drawingFault = sentenceOf(failure.diagnostic());
            }
            return std::make_shared<const GraphScene>(std::move(scene));
        },
        show,
        [this, show](const core::Diagnostic& fault) {
            show(nullptr);
            notices_.onFailure("drawing")(fault);
        });
}

} // namespace dltl::ui
