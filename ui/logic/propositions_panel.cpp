// The loaded modules: their functions, their source, and the environment that they import from.
#include "panels.h"

#include "editing/status_lines.h"
#include "editor/code_edit.h"
#include "expr/supplied_module.h"
#include "state/propositions.h"
#include "state/requests.h"
#include "widgets/actions.h"
#include "widgets/controls.h"
#include "widgets/file_dialogs.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QFileInfo>
#include <QHeaderView>
#include <QMenu>
#include <QScrollBar>
#include <QSplitter>
#include <QToolButton>

namespace dltl::ui {
namespace {

class PropositionsPanel : public QWidget {
public:
    PropositionsPanel(Document& document, Graphs& graphs, Propositions& propositions,
                      Requests& requests, Actions& actions)
        : document_(document), graphs_(graphs), propositions_(propositions), requests_(requests),
          actions_(actions) {
        addActions();
        list_->horizontalHeader()->hide();
        source_->setReadOnly(true);
        source_->setFrameShape(QFrame::NoFrame);
        source_->setLineWrapMode(QPlainTextEdit::NoWrap);
        message_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        environment_->menu()->addActions(actions.startingWith("python.environment"));
        auto* both = new QSplitter;
        both->addWidget(list_);
        both->addWidget(source_);
        both->setSizes({2000, 3000});
        stack(*this,
              {toolRow({buttonFor(actions["python.load"], "Load…"),
                        buttonFor(actions["python.reload"], "Reload"),
                        buttonFor(actions["python.remove"]), nullptr, environment_}),
               both, toolRow({message_}, 1)},
              both);
        setFocusProxy(list_);

        list_->onActivated = [this](const QModelIndex& index) {
            if (const Row row = rows_[index.row()]; row.function != nullptr)
                emit requests_.insertionRequested([&](std::string_view before) {
                    return core::callSnippet(row.name, row.function->name, before);
                });
        };
        connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
                &PropositionsPanel::showSelected);
        connect(&propositions, &Propositions::modulesChanged, this,
                &PropositionsPanel::listModules);
        listModules();
    }

private:
    struct Row {
        std::string name; ///< Of the module.
        std::shared_ptr<const core::SuppliedModule> module;
        const core::SuppliedFunction* function = nullptr;
    };

    void addActions() {
        actions_.add({"python.load", "&Load Propositions…", {}, "add"}, [this] {
            askToOpen(
                *this,
                {"Load Propositions", document_.folder(), {"Python and SPARQL files (*.py *.rq)"}},
                [this](const QStringList& paths) { emit requests_.filesChosen(paths); });
        });
        actions_.add({"python.reload", "&Reload the Propositions", QKeySequence("Ctrl+R")},
                     [this] { graphs_.isOutdated() ? graphs_.reload() : propositions_.reload(); });
        actions_.add(
            {"python.remove", "Remove the Module", QKeySequence::Delete, "delete"},
            [this] { document_.removePropositionFile(rows_[list_->selectedRow()].name); }, list_);
        actions_.add({"python.environment", "Choose a Virtual &Environment…"}, [this] {
            askForFolder(*this, {"Choose a Virtual Environment", propositions_.environment()},
                         [&](const QString& folder) { propositions_.setEnvironment(folder); });
        });
        actions_.add(
            {"python.environmentOfStart", "Use the Environment That Was Active at the Start"},
            [this] { propositions_.setEnvironment({}); });
    }

    void listModules() {
        const int earlierRow = list_->selectedRow();
        rows_.clear();
        QList<QList<Cell>> cells;
        for (const auto& [name, module] : propositions_.modules()) {
            rows_.push_back({name, module});
            cells.append(QList<Cell>{{.text = qt(name),
                                      .style = Cell::Bold,
                                      .tip = qt(module->path),
                                      .icon = module->fault               ? "error"
                                              : !module->warnings.empty() ? "warning"
                                                                          : "",
                                      .aside = fileNameOf(module->path)}});
            for (const core::SuppliedFunction& function : module->functions) {
                rows_.push_back({name, module, &function});
                const QString call = qt(function.name + function.parameters);
                cells.append(
                    QList<Cell>{{.text = "  " + call,
                                 .style = Cell::Code,
                                 .tip = (call + '\n' + qt(function.description)).trimmed()}});
            }
        }
        list_->grid().show({{"Function"}}, std::move(cells));
        list_->showRow(std::min(std::max(earlierRow, 0), static_cast<int>(rows_.size()) - 1));
        list_->emptyState().say(rows_.empty() ? "No propositions yet. Formulas can call those of a "
                                                "Python file, or of an .rq file of SPARQL."
                                              : "",
                                "Load Propositions…",
                                [this] { actions_["python.load"]->trigger(); });
        source_->setVisible(!rows_.empty());
        const QString environment = propositions_.environment();
        environment_->setText(
            environment.isEmpty()
                ? "No Environment  "
                : "Environment: " + withoutMnemonics(QFileInfo(environment).fileName()) + "  ");
        environment_->setToolTip(
            plainTip("The virtual environment whose packages can be imported\n" + environment));
        showSelected();
    }

    void showSelected() {
        const Row row =
            list_->selectedRow() < 0 || rows_.empty() ? Row{} : rows_[list_->selectedRow()];
        actions_["python.remove"]->setEnabled(row.module != nullptr);
        if (std::exchange(shown_, row.module) != row.module) {
            source_->setPlainText(row.module ? qt(core::shownSourceOf(*row.module)) : "");
            if (row.module)
                source_->highlightAs(core::isQueryFile(row.module->path) ? Language::Sparql
                                                                         : Language::Python);
        }
        if (!row.module)
            return message_->say({});
        if (row.function != nullptr && row.function->line > 0)
            source_->verticalScrollBar()->setValue(static_cast<int>(row.function->line) - 1);
        const auto [text, severity] =
            core::statusOfModule(*row.module, row.function, propositions_.isLoading());
        message_->say(qt(text), severity ? toneOf(*severity) : LineLabel::Tone::Normal);
    }

    Document& document_;
    Graphs& graphs_;
    Propositions& propositions_;
    Requests& requests_;
    Actions& actions_;
    std::vector<Row> rows_;
    TableView* list_ = new TableView("Propositions");
    CodeEdit* source_ = new CodeEdit("Proposition source");
    LineLabel* message_ = new LineLabel("propositionMessage");
    QToolButton* environment_ = menuButton("environment");
    std::shared_ptr<const core::SuppliedModule> shown_;
};

} // namespace

QWidget* makePropositionsPanel(Document& document, Graphs& graphs, Propositions& propositions,
                               Requests& requests, Actions& actions) {
    return new PropositionsPanel(document, graphs, propositions, requests, actions);
}

} // namespace dltl::ui
