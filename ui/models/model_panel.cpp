#include "models/model_panel.h"

#include "base/text.h"
#include "models/model_cells.h"
#include "state/workbench.h"
#include "widgets/actions.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/views.h"

namespace dltl::ui {

ModelPanel::ModelPanel(Workbench& workbench, Actions& actions)
    : workbench_(workbench), actions_(actions), table_(new TableView("Rules on the model")) {
    stack(*this, {table_, hintRow("Click a violated rule to open its counterexample.")}, table_);
    setFocusProxy(table_);
    connect(table_, &TableView::clicked, this, &ModelPanel::openRule);
    table_->onActivated = [this](const QModelIndex& index) { openRule(index); };
    connect(&workbench.modelling, &Modelling::changed, this, &ModelPanel::listRules);
    listRules();
}

void ModelPanel::listRules() {
    const Modelling& modelling = workbench_.modelling;
    const Document& document = workbench_.document;
    QList<QList<Cell>> rows;
    for (std::size_t i = 0; modelling.model() && i < document.rules().size(); ++i) {
        const ModelOutcomePtr outcome = modelling.outcomeOf(document.rules()[i].formula);
        Cell detail{doubtOf(outcome), Cell::Muted};
        if (outcome && outcome->verdict && outcome->verdict->isViolated())
            detail = {.text = (outcome->label.empty() ? "" : qt(outcome->label) + ":  ") +
                              qt(core::join(outcome->verdict->activities, " → ")),
                      .tip = doubtOf(outcome)};
        if (outcome && outcome->verdict && !outcome->diagnostics.empty())
            detail.icon = "warning";
        rows.append({{qt(document.rules()[i].name)}, modelVerdictCell(outcome, modelling), detail});
    }
    const int selected = table_->selectedRow();
    table_->grid().show({{"Rule"}, {"On the model"}, {"Shortest counterexample"}}, rows);
    table_->fitColumns(40);
    if (selected >= 0 && selected < rows.size())
        table_->showRow(selected);

    if (document.workspace().model.empty())
        table_->emptyState().say("Drop a Petri net or a Synthea module here, to see which rules "
                                 "it allows to be broken.",
                                 "Open a Model…", [this] { actions_["file.model"]->trigger(); });
    else
        table_->emptyState().say(modelling.fault()    ? sentenceOf(*modelling.fault())
                                 : !modelling.model() ? "The model is not loaded yet."
                                 : rows.isEmpty() ? "Add rules, and each is checked on the model."
                                                  : "");
}

void ModelPanel::openRule(const QModelIndex& index) {
    const std::size_t rule = index.row();
    const ModelOutcomePtr outcome =
        workbench_.modelling.outcomeOf(workbench_.document.rules()[rule].formula);
    workbench_.live.loadRule(rule, outcome ? outcome->expansion : 0);
    if (outcome && outcome->verdict && outcome->verdict->isViolated())
        workbench_.modelling.showRuns();
}

} // namespace dltl::ui
