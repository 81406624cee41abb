// The loaded modules: their functions, their source, and the environment that they import from.
#pragma once

#include "expr/supplied_module.h"
#include "state/propositions.h"
#include "state/requests.h"

#include <QWidget>

class QPlainTextEdit;
class QSyntaxHighlighter;
class QToolButton;

namespace dltl::ui {

class Actions;
class LineLabel;
class TableView;

class PropositionsPanel : public QWidget {
public:
    PropositionsPanel(Document& document, Graphs& graphs, Propositions& propositions,
                      Requests& requests, Actions& actions);

protected:
    void changeEvent(QEvent* event) override;

private:
    struct Row {
        std::string name; ///< Of the module.
        std::shared_ptr<const core::SuppliedModule> module;
        const core::SuppliedFunction* function = nullptr;
    };

    void addActions();
    void listModules();
    void showSelected();
    void colourSource();

    Document& document_;
    Graphs& graphs_;
    Propositions& propositions_;
    Requests& requests_;
    Actions& actions_;
    std::vector<Row> rows_;
    TableView* list_;
    QPlainTextEdit* source_;
    QSyntaxHighlighter* highlighter_ = nullptr;
    LineLabel* message_;
    QToolButton* environment_;
    std::shared_ptr<const core::SuppliedModule> shown_;
};

} // namespace dltl::ui
