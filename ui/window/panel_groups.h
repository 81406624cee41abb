// Where the panels belong: in the window, in the View menu, and whether they take up a tab.
#pragma once

#include <QStringList>

namespace dltl::ui {

class Workbench;

/// Panels that share a place, as tabs.
struct DockGroup {
    Qt::DockWidgetArea area;
    QStringList ids;
};

QList<DockGroup> dockGroups();

/// Panels that serve one purpose.
struct PanelTask {
    QString name;
    QStringList ids;
};

QList<PanelTask> panelTasks();

/// Such a panel takes up no tab until it is asked for, or has something to show.
bool startsClosed(const QString& id);

/// The panels that only some workspaces have a use for, each with whether the open one has.
QList<std::pair<QString, bool>> occasionalPanels(const Workbench& workbench);

} // namespace dltl::ui
