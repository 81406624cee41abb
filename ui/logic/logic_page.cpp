#include "logic/logic_page.h"

#include "panels.h"
#include "state/workbench.h"
#include "widgets/actions.h"
#include "widgets/controls.h"

#include <QApplication>
#include <QDockWidget>
#include <QOperatingSystemVersion>
#include <QTabWidget>
#include <QToolButton>

namespace dltl::ui {
namespace {

/// Panels that share a place, as tabs.
QList<std::pair<Qt::DockWidgetArea, QStringList>> dockGroups() {
    return {{Qt::LeftDockWidgetArea, {"rules", "history"}},
            {Qt::LeftDockWidgetArea, {"log", "macros"}},
            {Qt::BottomDockWidgetArea,
             {"events", "graph", "shared", "charts", "similar", "compare", "model", "problems",
              "propositions", "console"}},
            {Qt::RightDockWidgetArea, {"why", "operators"}},
            {Qt::RightDockWidgetArea, {"tree", "details"}}};
}

/// Such a panel takes up no tab until it is asked for, or has something to show.
bool startsClosed(const QString& id) {
    return QStringList{"graph", "similar", "compare", "model", "propositions", "console"}.contains(
        id);
}

/// The panels that only some workspaces have a use for, each with whether the open one has.
QList<std::pair<QString, bool>> occasionalPanels(const Workbench& workbench) {
    const core::Workspace& workspace = workbench.document.workspace();
    const core::KnowledgeGraphPtr& graph = workbench.graphs.graph();
    return {{"graph", !workspace.graph.empty() || (graph && graph->exists())},
            {"model", !workspace.model.empty()},
            {"propositions", !workspace.propositions.empty()}};
}

constexpr int layoutVersion = 2;

} // namespace

LogicPage::LogicPage(Workbench& workbench, Actions& actions)
    : workbench_(workbench), actions_(actions) {
    setObjectName("logicPage");
    setWindowFlags(Qt::Widget);
    setDockOptions(AllowTabbedDocks | AllowNestedDocks);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setDocumentMode(true);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);

    Document& document = workbench.document;
    Graphs& graphs = workbench.graphs;
    Propositions& propositions = workbench.propositions;
    const CurrentAnalysis& analysis = workbench.analysis;
    LiveCheck& live = workbench.live;
    RuleChecks& ruleChecks = workbench.ruleChecks;
    Browsing& browsing = workbench.browsing;
    Inspection& inspection = workbench.inspection;
    Lanes& lanes = workbench.lanes;
    Notices& notices = workbench.notices;
    Requests& requests = workbench.requests;
    const auto addWatched = [this](const QString& id, const QString& title,
                                   const QKeySequence& keys, WatchedPanel* panel) {
        connect(addPanel(id, title, keys, panel), &QDockWidget::visibilityChanged, panel,
                &WatchedPanel::setWatched);
    };

    auto* centre = new QWidget;
    auto* formula = makeFormulaBar(document, analysis, live, ruleChecks, workbench.idleParts,
                                   notices, requests, actions);
    auto* traces = makeTraceBrowser(document, workbench.scoping, live, browsing, inspection,
                                    workbench.explaining, requests, actions);
    stack(*centre, {formula, makeModelBar(document, live, workbench.modelling, actions), traces},
          traces);
    traces->setMinimumHeight(12 * fontMetrics().height());
    setCentralWidget(centre);
    setFocusProxy(formula);

    const auto key = [](int digit) {
        // On macOS, Option with a digit types a character, and Meta is the Control key.
        const bool isMac = QOperatingSystemVersion::currentType() == QOperatingSystemVersion::MacOS;
        return QKeySequence((isMac ? Qt::META : Qt::ALT) | static_cast<Qt::Key>(Qt::Key_0 + digit));
    };
    auto* charts = makeChartsPanel(document, live, ruleChecks, browsing, lanes, notices, actions);
    auto* rules = new QWidget;
    QWidget* list = makeRuleList("Rules", document, live, ruleChecks, requests, actions);
    actions.add({"rule.compare", "&Compare Two Rules"},
                [&requests] { emit requests.panelRequested("compare"); });
    stack(*rules,
          {toolRow({buttonFor(actions["rule.blank"], "New"), nullptr,
                    buttonFor(actions["rule.rename"]), buttonFor(actions["rule.up"]),
                    buttonFor(actions["rule.down"]), buttonFor(actions["rule.delete"])}),
           list},
          list);
    addPanel("rules", "Rules", key(1), rules);
    addPanel("history", "History", key(2),
             makeHistoryPanel(live, workbench.history, workbench.requests, actions));
    addPanel("log", "Log", key(3), makeLogPanel(document, lanes, notices, requests));
    addPanel("macros", "Macros", key(4), makeMacroPanel(document, live, lanes, requests, actions));
    addPanel("events", "Events", key(5), makeEventsPanel(browsing, inspection, requests, actions));
    addWatched("charts", "Charts", key(6), charts);
    addWatched("shared", "Where It Fails", QKeySequence("Ctrl+Shift+F"),
               makeCausesPanel(document, live, workbench.navigation, lanes, "Where It Fails"));
    addWatched("similar", "Similar Rules", QKeySequence("Ctrl+Shift+M"),
               makeSimilarRulesPanel(document, live, workbench.navigation, lanes));
    addWatched("compare", "Compare", QKeySequence("Ctrl+Shift+D"),
               makeComparePanel(document, ruleChecks, live, browsing, lanes));
    addPanel("model", "Model", QKeySequence("Ctrl+Shift+B"),
             makeModelPanel(document, live, workbench.modelling, actions));
    addWatched("graph", "Graph", QKeySequence("Ctrl+Shift+K"),
               makeGraphPanel(document, graphs, propositions, browsing, inspection, lanes, notices,
                              requests, actions, workbench.examplesFolder));
    addPanel("console", "Console", key(7),
             makeConsolePanel(document, propositions, workbench.console));
    addPanel("problems", "Problems", key(8),
             makeProblemsPanel(document, propositions, live, ruleChecks, requests));

    addPanel("propositions", "Propositions", QKeySequence("Ctrl+Shift+Y"),
             makePropositionsPanel(document, graphs, propositions, requests, actions));
    addPanel("why", "Why", QKeySequence("Ctrl+Shift+W"),
             makeWhyPanel(browsing, workbench.explaining));
    addPanel("tree", "Formula Tree", key(0), makeFormulaTreePanel(live, browsing, inspection));
    addPanel("operators", "Operators", QKeySequence("Shift+F1"), makeOperatorsPanel(requests));
    addPanel("details", "Event Details", QKeySequence("Ctrl+I"),
             makeDetailsPanel(browsing, requests));

    connect(&document, &Document::changed, this, &LogicPage::followWorkspace);
    connect(&graphs, &Graphs::changed, this, &LogicPage::followWorkspace);
    resetLayout();
}

QDockWidget* LogicPage::addPanel(const QString& id, const QString& title, const QKeySequence& keys,
                                 QWidget* panel) {
    auto* added = new QDockWidget(title, this);
    added->setObjectName(id);
    added->setWidget(panel);
    docks_.append(added);
    connect(added, &QDockWidget::visibilityChanged, this, &LogicPage::showTitleBars,
            Qt::QueuedConnection);
    connect(added, &QDockWidget::visibilityChanged, added,
            [added](bool isInView) { added->setProperty("isInView", isInView); });
    connect(panel, &QWidget::windowTitleChanged, added, &QWidget::setWindowTitle);
    actions_.add({"panel." + id, title, keys}, [this, id, added] {
        // A panel keeps the focus when a click on another tab covers it.
        if (!added->isAncestorOf(QApplication::focusWidget()) ||
            !added->property("isInView").toBool())
            return emit workbench_.requests.panelRequested(id);
        added->close();
        setFocus();
    });
    return added;
}

QDockWidget* LogicPage::dock(const QString& id) const {
    return findChild<QDockWidget*>(id, Qt::FindDirectChildrenOnly);
}

void LogicPage::bringForward(const QString& id) {
    if (id == "formula")
        return setFocus();
    dock(id)->show();
    layout()->activate(); // Until the tabs are laid out, raising one does nothing.
    dock(id)->raise();
    if (dock(id)->isFloating())
        dock(id)->activateWindow();
    dock(id)->widget()->setFocus();
}

void LogicPage::resetLayout() {
    const auto groups = dockGroups();
    for (QDockWidget* each : docks_) {
        each->setFloating(false);
        removeDockWidget(each);
    }
    for (const auto& [area, ids] : groups)
        addDockWidget(area, dock(ids.front()), Qt::Vertical);
    for (const auto& [area, ids] : groups) {
        for (const QString& id : ids) {
            if (id != ids.front())
                tabifyDockWidget(dock(ids.front()), dock(id));
            dock(id)->setVisible(!startsClosed(id));
        }
        dock(ids.front())->raise();
    }
    wasOfUse_.clear();
    followWorkspace();

    const int line = fontMetrics().height();
    const int side = std::clamp(width() / 6, 11 * line, 22 * line);
    resizeDocks({dock("rules"), dock("tree")}, {side, side * 11 / 10}, Qt::Horizontal);
    resizeDocks(
        {dock("rules"), dock("log"), dock("why"), dock("tree"), dock("events")},
        {height() / 2, height() / 2, height() * 9 / 20, height() * 11 / 20, height() * 3 / 8},
        Qt::Vertical);
}

/// Only a change counts, so that a panel which the user opened or closed stays so meanwhile.
void LogicPage::followWorkspace() {
    for (const auto& [id, isOfUse] : occasionalPanels(workbench_)) {
        if (wasOfUse_.contains(id) && wasOfUse_[id] == isOfUse)
            continue;
        wasOfUse_[id] = isOfUse;

        // One that is in use stays, as when its last file has just been removed in it.
        if (isOfUse || !dock(id)->isAncestorOf(QApplication::focusWidget()))
            dock(id)->setVisible(isOfUse);
    }
}

void LogicPage::setLocked(bool isLocked) {
    isLocked_ = isLocked;
    showTitleBars();
}

/// A locked panel that has a tab needs no title bar, which leaves more room for what it shows.
void LogicPage::showTitleBars() {
    for (QDockWidget* each : docks_) {
        each->setFeatures(isLocked_
                              ? QDockWidget::DockWidgetClosable
                              : QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable |
                                    QDockWidget::DockWidgetFloatable);
        const QList<QDockWidget*> beside = tabifiedDockWidgets(each);
        const bool wantsNoBar = isLocked_ && std::ranges::any_of(beside, [](QDockWidget* other) {
                                    return !other->isHidden();
                                });
        if (QWidget* old = each->titleBarWidget(); wantsNoBar != (old != nullptr)) {
            each->setTitleBarWidget(wantsNoBar ? new QWidget : nullptr);
            delete old;
        }
    }
}

QByteArray LogicPage::layoutState() const {
    return isVisible() ? saveState(layoutVersion) : savedLayout_;
}

void LogicPage::showEvent(QShowEvent* event) {
    QMainWindow::showEvent(event);
    if (!std::exchange(hasBeenShown_, true)) {
        resetLayout();
        restoreState(savedLayout_, layoutVersion);
        wasOfUse_.clear();
        followWorkspace();
    }
    for (QDockWidget* floater : std::exchange(floatersToShow_, {}))
        floater->show();
}

void LogicPage::hideEvent(QHideEvent* event) {
    if (event->spontaneous())
        return;
    savedLayout_ = saveState(layoutVersion);
    for (QDockWidget* each : docks_) {
        if (each->isFloating() && !each->isHidden()) {
            floatersToShow_.append(each);
            each->hide();
        }
    }
}

} // namespace dltl::ui
