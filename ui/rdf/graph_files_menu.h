// The menu that lists the RDF files in use, and adds or removes them.
#pragma once

#include "state/graphs.h"

class QToolButton;
class QWidget;

namespace dltl::ui {

class Actions;

/// Adds the actions `graph.addGraph`, `graph.addOntology` and `graph.reload`.
QToolButton* graphFilesButton(QWidget& panel, Document& document, Graphs& graphs, Actions& actions);

} // namespace dltl::ui
