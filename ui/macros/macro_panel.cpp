#include "macros/macro_panel.h"

#include "base/text.h"
#include "macros/macro_form.h"
#include "rules/macro_definitions.h"
#include "widgets/actions.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QToolButton>

namespace dltl::ui {

MacroPanel::MacroPanel(Document& document, const LiveCheck& live, Lanes& lanes, Requests& requests,
                       Actions& actions)
    : document_(document), live_(live), requests_(requests), actions_(actions),
      table_(new TableView("Macros")), form_(new MacroForm(document, lanes)),
      expansions_(new LineLabel("expansionCount", LineLabel::Tone::Muted)) {
    actions.add({"macro.new", "New &Macro", QKeySequence("Ctrl+M"), "add"}, [this] { startNew(); });
    actions.add(
        {"macro.delete", "Delete the Macr&o", QKeySequence::Delete, "delete"},
        [this] { document_.removeMacro(table_->selectedRow()); }, table_);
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
        emit requests_.insertionRequested([&](std::string_view before) {
            return core::wordSnippet(document_.macros()[index.row()].name, before);
        });
    };
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        const int row = table_->selectedRow();
        actions_["macro.delete"]->setEnabled(row >= 0);
        if (row >= 0 && document_.macros()[row] != form_->stored())
            form_->edit(document_.macros()[row], false);
    });
    connect(&document, &Document::macrosChanged, this, &MacroPanel::showMacros);
    connect(&live, &LiveCheck::changed, this, &MacroPanel::showExpansionCount);
    showMacros();
}

void MacroPanel::startNew() {
    emit requests_.panelRequested("macros");
    std::string name = "?m";
    for (int i = 2; core::findMacro(document_.macros(), name) != nullptr; ++i)
        name = core::concat("?m", i);
    table_->showRow(-1);
    table_->emptyState().say({});
    form_->edit({name}, true);
    form_->show();
    form_->focusName();
}

void MacroPanel::showMacros() {
    const std::vector<core::MacroDefinition>& macros = document_.macros();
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
    expansions_->say(
        document_.macros().empty() || live_.state() == LiveCheck::State::Empty ? ""
        : live_.state() == LiveCheck::State::Pending                           ? expansions_->text()
        : live_.choice().label.isEmpty()
            ? (live_.state() == LiveCheck::State::Done ? "The formula uses no macro." : "")
            : "The text expands to " + counted(live_.choice().count, "formula") + '.');
}

} // namespace dltl::ui
