// What the graph panel has beside its drawing.
#pragma once

#include "logic/rdf/graph_source.h"

class QToolButton;
class QWidget;

namespace dltl::ui {

class Actions;

/// Adds the actions `graph.addGraph`, `graph.addOntology` and `graph.reload`.
QToolButton* graphFilesButton(QWidget& panel, Document& document, Graphs& graphs, Actions& actions);

/// `choose` gets the IRI of a code that is clicked.
QWidget* makeCodeList(Graphs& graphs, Lanes& lanes, Notices& notices,
                      std::function<void(const std::string&)> choose);

/// While it is in view, the source highlights what its query matches.
QWidget* makeQueryEditor(const Document& document, const Graphs& graphs,
                         const Propositions& propositions, Browsing& browsing, Lanes& lanes,
                         Notices& notices, GraphSource& source);

} // namespace dltl::ui
