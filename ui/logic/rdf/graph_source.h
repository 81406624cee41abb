// Works out, off the window's thread, what the graph panel shows of the selected event.
#pragma once

#include "canvas/diagram.h"
#include "state/inspection.h"
#include "views/diagrams/graph_view.h"

namespace dltl::ui {

using TrialPtr = std::shared_ptr<const core::QueryTrial>;

struct GraphScene : core::EventGraphView {
    DiagramPtr diagram; ///< Null if there is nothing to draw, or a fault.
    QString drawingFault;
};

using GraphScenePtr = std::shared_ptr<const GraphScene>;

class GraphSource : public QObject {
    Q_OBJECT

public:
    GraphSource(Graphs& graphs, const Propositions& propositions, const Browsing& browsing,
                const Inspection& inspection, Lanes& lanes, Notices& notices, const QFont& font);

    /// Nothing is loaded or computed while nobody looks.
    void setWatched(bool isWatched);
    /// Its triples are highlighted, in place of those of the formula. Null for the formula's.
    void setTrial(TrialPtr trial);

    /// Null if there is no graph or no selected event.
    const GraphScenePtr& scene() const { return scene_; }

signals:
    void changed();

private:
    void follow();

    Graphs& graphs_;
    const Propositions& propositions_;
    const Browsing& browsing_;
    const Inspection& inspection_;
    Notices& notices_;
    QFont font_;
    bool isWatched_ = false;
    TrialPtr trial_;
    GraphScenePtr scene_;
    Lane lane_;
};

} // namespace dltl::ui
