// The macros, and a form for the selected one.
#include "panels.h"

#include "editing/editor_hints.h"
#include "editing/macro_form.h"
#include "rules/macro_definitions.h"
#include "state/live_check.h"
#include "state/requests.h"
#include "widgets/actions.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/theme.h"
#include "widgets/views.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QToolButton>

namespace dltl::ui {
namespace {

/// One macro's name, kind and values, with a preview of what they come to.
class MacroForm : public QWidget {
public:
    MacroForm(Document& document, Lanes& lanes) : document_(document), lane_(lanes) {
        for (const core::MacroKindWords& words : core::macroKindWords)
            kind_->addItem(words.name);
        name_->setPlaceholderText("?name");
        name_->setFont(codeFont(font()));
        values_->setFont(codeFont(font()));
        values_->setMaxLength(1 << 22);
        preview_->setReadOnly(true);
        preview_->setTabChangesFocus(true);
        preview_->setMinimumHeight(2 * fontMetrics().height());
        preview_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        QWidget* previewRow = toolRow({preview_}, 2);
        stack(*this, {toolRow({name_, kind_}, 2), toolRow({values_, apply_}, 2), previewRow},
              previewRow);

        for (QLineEdit* field : {name_, values_}) {
            connect(field, &QLineEdit::textEdited, this, [this] { preview(false); });
            connect(field, &QLineEdit::returnPressed, this, [this] { preview(true); });
        }
        connect(kind_, &QComboBox::activated, this, [this] { preview(false); });
        connect(apply_, &QPushButton::clicked, this, [this] { preview(true); });
        connect(&document, &Document::logChanged, this, [this] { preview(false); });
    }

    /// `isNew` if the document has no such macro yet.
    void edit(const core::MacroDefinition& macro, bool isNew) {
        stored_ = isNew ? core::MacroDefinition{} : macro;
        name_->setText(qt(macro.name));
        kind_->setCurrentIndex(static_cast<int>(macro.kind));
        values_->setText(qt(macro.text));
        values_->setCursorPosition(0);
        preview(false);
    }

    void focusName() {
        name_->setFocus();
        name_->setSelection(1, static_cast<int>(name_->text().size()) - 1);
    }

    /// As the document has it; with no name if it is new.
    const core::MacroDefinition& stored() const { return stored_; }

private:
    void preview(bool thenApply) {
        const core::MacroDefinition macro = core::macroAsTyped(
            name_->text().toStdString(), static_cast<core::MacroKind>(kind_->currentIndex()),
            values_->text().toStdString());
        values_->setPlaceholderText(core::macroKindWords[kind_->currentIndex()].example);
        lane_.cancel();
        const auto refuse = [this](const QString& reason) {
            preview_->setPlainText(reason);
            apply_->setEnabled(false);
        };
        if (const std::string reason =
                core::refusalOfMacro(macro, stored_.name, document_.macros());
            !reason.empty())
            return refuse(qt(reason));
        lane_.compute(
            [macro, log = document_.log()](core::Job&) {
                return qt(core::previewOfMacro(macro, log ? log->events.get() : nullptr));
            },
            [=, this](const QString& text) {
                preview_->setPlainText(text);
                apply_->setEnabled(!thenApply && macro != stored_);
                if (thenApply)
                    document_.setMacro(std::exchange(stored_, macro).name, macro);
            },
            [refuse](const core::Diagnostic& fault) { refuse(sentenceOf(fault)); });
    }

    Document& document_;
    core::MacroDefinition stored_;
    QLineEdit* name_ = named(new QLineEdit, "Macro name");
    QComboBox* kind_ = named(new QComboBox, "Macro kind");
    QLineEdit* values_ = named(new QLineEdit, "Macro values");
    QPushButton* apply_ = named(new QPushButton("Apply"), "Apply macro");
    QPlainTextEdit* preview_ = named(new QPlainTextEdit, "Macro preview");
    Lane lane_;
};

class MacroPanel : public QWidget {
public:
    MacroPanel(Document& document, const LiveCheck& live, Lanes& lanes, Requests& requests,
               Actions& actions)
        : document_(document), live_(live), requests_(requests), actions_(actions),
          form_(new MacroForm(document, lanes)) {
        actions.add({"macro.new", "New &Macro", QKeySequence("Ctrl+M"), "add"},
                    [this] { startNew(); });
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

private:
    void startNew() {
        emit requests_.panelRequested("macros");
        table_->showRow(-1);
        table_->emptyState().say({});
        form_->edit({core::unusedMacroName(document_.macros())}, true);
        form_->show();
        form_->focusName();
    }

    void showMacros() {
        const std::vector<core::MacroDefinition>& macros = document_.macros();
        QList<QList<Cell>> rows;
        for (const core::MacroDefinition& macro : macros)
            rows.append(
                {{qt(macro.name), Cell::Code},
                 {.text =
                      QString(core::macroKindWords[static_cast<int>(macro.kind)].name).toLower(),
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

    void showExpansionCount() {
        expansions_->say(
            document_.macros().empty() || live_.state() == LiveCheck::State::Empty ? ""
            : live_.state() == LiveCheck::State::Pending ? expansions_->text()
            : live_.choice().label.isEmpty()
                ? (live_.state() == LiveCheck::State::Done ? "The formula uses no macro." : "")
                : "The text expands to " + counted(live_.choice().count, "formula") + '.');
    }

    Document& document_;
    const LiveCheck& live_;
    Requests& requests_;
    Actions& actions_;
    TableView* table_ = new TableView("Macros");
    MacroForm* form_;
    LineLabel* expansions_ = new LineLabel("expansionCount", LineLabel::Tone::Muted);
};

} // namespace

QWidget* makeMacroPanel(Document& document, const LiveCheck& live, Lanes& lanes, Requests& requests,
                        Actions& actions) {
    return new MacroPanel(document, live, lanes, requests, actions);
}

} // namespace dltl::ui
