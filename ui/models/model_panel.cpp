// Each rule, with whether the model allows a run that violates it.
#include "panels.h"

#include "base/text.h"
#include "models/model_cells.h"
#include "state/modelling.h"
#include "widgets/actions.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/views.h"

namespace dltl::ui {
namespace {

class ModelPanel : public QWidget {
public:
    ModelPanel(const Document& document, LiveCheck& live, Modelling& modelling, Actions& actions)
        : document_(document), live_(live), modelling_(modelling), actions_(actions) {
        stack(*this, {table_, hintRow("Click a violated rule to open its counterexample.")},
              table_);
        setFocusProxy(table_);
        connect(table_, &TableView::clicked, this, &ModelPanel::openRule);
        table_->onActivated = [this](const QModelIndex& index) { openRule(index); };
        connect(&modelling, &Modelling::changed, this, &ModelPanel::listRules);
        listRules();
    }

private:
    void listRules() {
        QList<QList<Cell>> rows;
        for (std::size_t i = 0; modelling_.model() && i < document_.rules().size(); ++i) {
            const core::ResultPtr result = modelling_.resultOf(document_.rules()[i]);
            Cell detail{problemOf(result), Cell::Muted};
            if (result && result->onModel && result->onModel->isViolated())
                detail = {.text = (result->label.empty() ? "" : qt(result->label) + ":  ") +
                                  qt(core::join(result->onModel->activities, " → ")),
                          .tip = problemOf(result)};
            if (result && result->onModel && !result->warnings.empty())
                detail.icon = "warning";
            rows.append(
                {{qt(document_.rules()[i].name)}, modelVerdictCell(result, modelling_), detail});
        }
        const int selected = table_->selectedRow();
        table_->grid().show({{"Rule"}, {"On the model"}, {"Shortest counterexample"}}, rows);
        table_->fitColumns(40);
        if (selected >= 0 && selected < rows.size())
            table_->showRow(selected);

        if (document_.workspace().model.empty())
            table_->emptyState().say(
                "Drop a Petri net or a Synthea module here, to see which rules "
                "it allows to be broken.",
                "Open a Model…", [this] { actions_["file.model"]->trigger(); });
        else
            table_->emptyState().say(modelling_.fault()    ? sentenceOf(*modelling_.fault())
                                     : !modelling_.model() ? "The model is not loaded yet."
                                     : rows.isEmpty()
                                         ? "Add rules, and each is checked on the model."
                                         : "");
    }

    void openRule(const QModelIndex& index) {
        const std::size_t rule = index.row();
        const core::ResultPtr result = modelling_.resultOf(document_.rules()[rule]);
        live_.loadRule(rule, result ? result->index : 0);
        if (result && result->onModel && result->onModel->isViolated())
            modelling_.showRuns();
    }

    const Document& document_;
    LiveCheck& live_;
    Modelling& modelling_;
    Actions& actions_;
    TableView* table_ = new TableView("Rules on the model");
};

} // namespace

QWidget* makeModelPanel(const Document& document, LiveCheck& live, Modelling& modelling,
                        Actions& actions) {
    return new ModelPanel(document, live, modelling, actions);
}

} // namespace dltl::ui
