// The menu that lists the RDF files in use, and adds or removes them.
#pragma once

class QToolButton;
class QWidget;

namespace dltl::ui {

class Actions;
class Workbench;

/// Adds the actions `graph.addGraph`, `graph.addOntology` and `graph.reload`.
QToolButton* graphFilesButton(QWidget& panel, Workbench& workbench, Actions& actions);

} // namespace dltl::ui
