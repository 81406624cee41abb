#include "macros/macro_panel.h"

#include "base/text.h"
#include "macros/macro_form.h"
#include "session/macro_definitions.h"
#include "state/workbench.h"
#include "widgets/actions.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QToolButton>

namespace dltl::ui {

MacroPanel::MacroPanel(Workbench& workbench, Actions& actions)
    : workbench_(workbench), actions_(actions), table_(new TableView("Macros")),
      form_(new MacroForm(workbench)),
      expansions_(new LineLabel("expansionCount", LineLabel::Tone::Muted)) {
    actions.add({"macro.new", "New &Macro", QKeySequence("Ctrl+M"), "add"}, [this] { startNew(); });
    actions.add(
        {"macro.delete", "Delete the Macr&o", QKeySequence::Delete, "delete"},
        [this] { workbench_.document.removeMacro(table_->selectedRow()); }, table_);
    table_->horizontalHeader()->hide();
    table_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    table_->setMinimumHeight(rowHeightFor(fontMetrics()));
    stack(*this,
          {toolRow({buttonFor(actions["macro.new"], "New"), nullptr,
                    buttonFor(actions["macro.delete"])}),
           table_, form_, toolRow({expansions_})},
          table_);
    static_cast<QBoxLayout*>(layout())->setStretchFactor(form_, 2);

    table_->onActivated = [this](const QModelIndex& index) {
        emit workbench_.insertionRequested([&](std::string_view before) {
            return core::wordSnippet(workbench_.document.macros()[index.row()].name, before);
        });
    };
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        const int row = table_->selectedRow();
        actions_["macro.delete"]->setEnabled(row >= 0);
        if (row >= 0 && workbench_.document.macros()[row] != form_->stored())
            form_->edit(workbench_.document.macros()[row], false);
    });
    connect(&workbench.document, &Document::macrosChanged, this, &MacroPanel::showMacros);
    connect(&workbench.live, &LiveCheck::changed, this, &MacroPanel::showExpansionCount);
    showMacros();
}

void MacroPanel::startNew() {
    emit workbench_.panelRequested("macros");
    std::string name = "?m";
    for (int i = 2; core::findMacro(workbench_.document.macros(), name) != nullptr; ++i)
        name = core::concat("?m", i);
    table_->showRow(-1);
    table_->emptyState().say({});
    form_->edit({name}, true);
    form_->show();
    form_->focusName();
}

void MacroPanel::showMacros() {
    const std::vector<core::MacroDefinition>& macros = workbench_.document.macros();
    QList<QList<Cell>> rows;
    for (const core::MacroDefinition& macro : macros)
        rows.append({{qt(macro.name), Cell::Code},
                     {.text = macro.kind == core::MacroKind::List    ? "list"
                              : macro.kind == core::MacroKind::Regex ? "regex"
                                                                     : "range",
                      .aside = qt(macro.text)}});
    table_->grid().show({{"Macro"}, {"Values"}}, std::move(rows));
    table_->fitColumns(16);
    table_->emptyState().say(
        macros.empty() ? "No macros yet. A macro checks one formula for each of several values."
                       : "",
        "Add a Macro", [this] { startNew(); });
    form_->setVisible(!macros.empty());
    actions_["macro.delete"]->setEnabled(false);
    const core::MacroDefinition* edited = core::findMacro(macros, form_->stored().name);
    table_->showRow(edited != nullptr ? static_cast<int>(edited - macros.data()) : 0);
    showExpansionCount();
}

void MacroPanel::showExpansionCount() {
    const LiveCheck& live = workbench_.live;
    expansions_->say(
        workbench_.document.macros().empty() || live.state() == LiveCheck::State::Empty ? ""
        : live.state() == LiveCheck::State::Pending ? expansions_->text()
        : live.choice().label.isEmpty()
            ? (live.state() == LiveCheck::State::Done ? "The formula uses no macro." : "")
            : "The text expands to " + counted(live.choice().count, "formula") + '.');
}

} // namespace dltl::ui
