#include "window/panel_groups.h"

#include "state/workbench.h"

namespace dltl::ui {

QList<DockGroup> dockGroups() {
    return {{Qt::LeftDockWidgetArea, {"rules", "history"}},
            {Qt::LeftDockWidgetArea, {"log", "macros"}},
            {Qt::BottomDockWidgetArea,
             {"events", "graph", "shared", "charts", "similar", "compare", "model", "problems",
              "import", "propositions", "console"}},
            {Qt::RightDockWidgetArea, {"why", "operators"}},
            {Qt::RightDockWidgetArea, {"tree", "details"}},
            {Qt::RightDockWidgetArea, {"map"}}};
}

QList<PanelTask> panelTasks() {
    return {{"&Write Rules", {"rules", "log", "macros", "operators", "problems", "history"}},
            {"&Explain a Trace", {"why", "events", "details", "tree", "graph"}},
            {"Find &Patterns", {"shared", "charts", "map", "similar", "compare"}},
            {"&Files and Scripts", {"import", "model", "propositions", "console"}}};
}

bool startsClosed(const QString& id) {
    return QStringList{"graph",  "similar",      "compare", "model",
                       "import", "propositions", "console", "map"}
        .contains(id);
}

QList<std::pair<QString, bool>> occasionalPanels(const Workbench& workbench) {
    const core::Workspace& workspace = workbench.document.workspace();
    const OpenLogPtr& log = workbench.document.ownLog();
    const core::KnowledgeGraphPtr& graph = workbench.graphs.graph();
    return {{"graph", !workspace.graph.empty() || (graph && !graph->files().empty())},
            {"model", !workspace.model.empty()},
            {"import", log && log->report.warningCount() > 0},
            {"propositions", !workspace.propositions.empty()}};
}

} // namespace dltl::ui
