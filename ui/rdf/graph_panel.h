// The RDF graph of the selected event, as a drawing or a table, beside a SPARQL editor.
#pragma once

#include "rdf/concept_conditions.h"
#include "rdf/graph_source.h"

#include <QWidget>

class QStackedWidget;

namespace dltl::ui {

class Actions;
class Canvas;
class EmptyState;
class LineLabel;
class QueryEditor;
class TableView;

class GraphPanel : public QWidget {
public:
    GraphPanel(Document& document, Graphs& graphs, const Propositions& propositions,
               Browsing& browsing, const Inspection& inspection, Lanes& lanes, Notices& notices,
               Requests& requests, Actions& actions, ConceptConditions concepts);

    void setWatched(bool isWatched) { source_.setWatched(isWatched); }

private:
    void addActions();
    void step(bool isForward);
    void showScene();
    void showTriples();
    void showExcuse();
    void showMenu(const core::ShownTerm* term, QPoint onScreen);

    Document& document_;
    Graphs& graphs_;
    Browsing& browsing_;
    Notices& notices_;
    Requests& requests_;
    Actions& actions_;
    ConceptConditions concepts_;
    GraphSource source_;
    Canvas* canvas_;
    EmptyState* excuse_;
    TableView* table_;
    QStackedWidget* views_;
    QueryEditor* query_;
    LineLabel* title_;
    LineLabel* status_;
    Lane exportLane_;
};

} // namespace dltl::ui
