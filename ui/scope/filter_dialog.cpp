// Builds one filter of the scope from pickers, and says how many cases it would leave.
#include "panels.h"

#include "base/text.h"
#include "editing/field_choices.h"
#include "editor/formula_edit.h"
#include "engine/checker.h"
#include "formula/shapes.h"
#include "log/display.h"
#include "rules/expansion.h"
#include "rules/filters.h"
#include "rules/macro_definitions.h"
#include "state/scoping.h"
#include "views/result_words.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QBoxLayout>
#include <QCalendarWidget>
#include <QComboBox>
#include <QCompleter>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QShortcut>
#include <QTimeZone>
#include <QToolButton>
#include <QWidgetAction>

namespace dltl::ui {
namespace {

QDate dayTypedIn(const QLineEdit& field) {
    return QDate::fromString(field.text().trimmed(), "yyyy-M-d");
}

/// A QDateEdit would turn a date that is typed with its hyphens into another.
QWidget* withCalendar(QLineEdit* field) {
    auto* button = new QToolButton;
    button->setIcon(icon("down"));
    button->setToolTip("Pick the day");
    button->setAccessibleName("Pick the day");
    auto* menu = new QMenu(button);
    auto* calendar = new QCalendarWidget;
    auto* action = new QWidgetAction(menu);
    action->setDefaultWidget(calendar);
    menu->addAction(action);
    QObject::connect(button, &QToolButton::clicked, menu, [=] {
        calendar->setSelectedDate(dayTypedIn(*field));
        menu->popup(field->mapToGlobal(field->rect().bottomLeft()));
    });
    for (const auto signal : {&QCalendarWidget::clicked, &QCalendarWidget::activated})
        QObject::connect(calendar, signal, field, [=](QDate day) {
            field->setText(day.toString(Qt::ISODate));
            menu->close();
        });
    return fieldRow({field, button});
}

/// `column` is null if the log has no attributes.
void offerComparisons(const core::Column* column, const core::EventLog& log, QComboBox& relation,
                      QComboBox& value) {
    const QSignalBlocker quietRelation(relation);
    const QSignalBlocker quietValue(value);
    for (QComboBox* box : {&relation, &value}) {
        box->clear();
        box->setEnabled(column != nullptr);
    }
    if (column == nullptr)
        return;
    const core::ComparisonChoices choices = core::comparisonChoicesFor(*column, log);
    for (const core::Operator op : choices.relations)
        relation.addItem(qt(core::concat("is ", core::relationWords(op))).trimmed(),
                         static_cast<int>(op));
    QStringList values;
    for (const std::string& each : choices.values)
        values.append(qt(each));
    values.sort(Qt::CaseInsensitive);
    value.addItems(values);
    value.lineEdit()->setPlaceholderText(qt(choices.example));
}

class FilterDialog : public QDialog {
public:
    FilterDialog(Document& document, const CurrentAnalysis& analysis, const Scoping& scoping,
                 Lanes& lanes, FilterKind kind, QWidget& parent)
        : QDialog(&parent), document_(document), analysis_(analysis), scoping_(scoping),
          log_(document.log()->events), lane_(lanes) {
        setObjectName("filterDialog");
        setWindowTitle(kind == FilterKind::Formula ? "The Filters as a Formula"
                                                   : "Filter the Cases");
        setAttribute(Qt::WA_DeleteOnClose);

        action_->addItems({"Keep", "Leave out"});
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        apply_ = buttons->addButton("Apply", QDialogButtonBox::AcceptRole);
        apply_->setObjectName("Apply the filter");

        const auto [words, fields] =
            kind == FilterKind::Attribute
                ? std::pair("the cases with an event whose", attributeFields())
            : kind == FilterKind::Date ? std::pair("the cases that", dateFields())
            : kind == FilterKind::End  ? std::pair("the cases that end with", endFields())
                                       : std::pair("Keep the cases that satisfy", formulaField());
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(fieldRow({action_, plainLabel(words), nullptr}));
        action_->setHidden(kind == FilterKind::Formula);
        layout->addWidget(fields, 1);
        layout->addWidget(outcome_);
        layout->addWidget(buttons);
        apply_->setDefault(true);
        setMinimumWidth(32 * fontMetrics().height());
        fields->setFocus();

        connect(action_, &QComboBox::currentIndexChanged, this, &FilterDialog::preview);
        connect(buttons, &QDialogButtonBox::accepted, this, [this] {
            document_.setScope(readScope_());
            accept();
        });
        connect(buttons, &QDialogButtonBox::rejected, this, &FilterDialog::reject);
        connect(&document, &Document::logChanged, this, &FilterDialog::reject);
        preview();
    }

private:
    // Each makes its pickers, and sets how they are read.
    QWidget* attributeFields() {
        QComboBox* attribute = picker("Filter attribute", 16);
        QComboBox* relation = picker("Filter relation", 8);
        QComboBox* value = picker("Filter value", 12);
        for (const core::Column* each : log_->attributes())
            attribute->addItem(inOneLine(qt(each->name)));
        value->setEditable(true);
        value->setInsertPolicy(QComboBox::NoInsert);
        value->completer()->setCaseSensitivity(Qt::CaseSensitive);
        const auto column = [this, attribute] {
            return attribute->currentIndex() < 0 ? nullptr
                                                 : log_->attributes()[attribute->currentIndex()];
        };
        offerComparisons(column(), *log_, *relation, *value);
        connect(attribute, &QComboBox::currentIndexChanged, this, [=, this] {
            offerComparisons(column(), *log_, *relation, *value);
            preview();
        });
        connect(relation, &QComboBox::currentIndexChanged, this, &FilterDialog::preview);
        connect(value, &QComboBox::currentTextChanged, this, &FilterDialog::preview);
        readScope_ = [=, this] {
            // A value that was picked keeps its spaces, and one that was typed does not.
            const QString typed = value->currentText();
            const QString text = value->findText(typed) >= 0 ? typed : typed.trimmed();
            const auto op = static_cast<core::Operator>(relation->currentData().toInt());
            return narrowedBy(core::filterByAttribute(
                core::chosenComparison(column(), op, text.toStdString()), *log_));
        };
        auto* fields = new QWidget;
        stack(*fields, {fieldRow({attribute, relation, value})}, nullptr);
        return fields;
    }

    QWidget* dateFields() {
        QComboBox* edge = picker("Filter edge", 5);
        edge->addItems({"start", "end"});
        connect(edge, &QComboBox::currentIndexChanged, this, &FilterDialog::preview);
        const auto field = [this](const char* name, double day) {
            auto* made = named(new QLineEdit(qt(core::dayText(day))), name);
            made->setFixedWidth(fontMetrics().horizontalAdvance("00000-00-000"));
            connect(made, &QLineEdit::textChanged, this, &FilterDialog::preview);
            return made;
        };
        const auto [first, last] = core::periodOf(*log_).value_or(std::pair(0.0, 0.0));
        QLineEdit* from = field("From", first);
        QLineEdit* to = field("To", last);
        readScope_ = [=, this] {
            const auto midnight = [](QDate day) {
                if (!day.isValid())
                    throw core::Failure("write a day as 2024-01-31");
                return static_cast<double>(day.startOfDay(QTimeZone::utc()).toSecsSinceEpoch());
            };
            return narrowedBy(core::filterByTime(edge->currentIndex() == 0,
                                                 midnight(dayTypedIn(*from)),
                                                 midnight(dayTypedIn(*to)), *log_));
        };
        return fieldRow({edge, plainLabel("from"), withCalendar(from), plainLabel("to"),
                         withCalendar(to), plainLabel("(both included)"), nullptr});
    }

    QWidget* endFields() {
        auto* list = named(new QListWidget, "End activities");
        list->setUniformItemSizes(true);
        const auto ends =
            core::endActivities(*log_, scoping_.traces() ? &scoping_.traces()->traces : nullptr);
        for (const auto& [activity, count] : ends)
            (new QListWidgetItem(inOneLine(qt(activity)) + "  (" + counted(count, "case") + ')',
                                 list))
                ->setCheckState(Qt::Unchecked);
        // Only this ticks an item, so that a click on its name counts like one on its box.
        const auto toggle = [](QListWidgetItem* item) {
            item->setCheckState(item->checkState() == Qt::Checked ? Qt::Unchecked : Qt::Checked);
        };
        for (int row = 0; row < list->count(); ++row)
            list->item(row)->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
        connect(list, &QListWidget::itemPressed, list, toggle);
        new QShortcut(
            Qt::Key_Space, list, list,
            [=] {
                if (list->currentItem() != nullptr)
                    toggle(list->currentItem());
            },
            Qt::WidgetShortcut);
        connect(list, &QListWidget::itemChanged, this, &FilterDialog::preview);
        readScope_ = [this, list, ends] {
            std::vector<std::string> chosen;
            for (int row = 0; row < list->count(); ++row)
                if (list->item(row)->checkState() == Qt::Checked)
                    chosen.push_back(ends[row].first);
            return narrowedBy(core::filterByEnd(chosen));
        };
        return list;
    }

    QWidget* formulaField() {
        auto* editor = new FormulaEdit("Scope formula", document_, analysis_.propositions(), 4, 8);
        editor->setPlaceholderText("Empty for all cases");
        editor->replaceText(document_.scope());
        connect(editor, &FormulaEdit::textChanged, this, &FilterDialog::preview);
        readScope_ = [this, editor] {
            const std::string text = editor->text();
            return core::trimmed(text).empty()
                       ? ""
                       : core::expandScope(text,
                                           core::macroTableOf(document_.macros(), log_->atoms()),
                                           core::Job());
        };
        return editor;
    }

    /// The document's scope with this filter too.
    std::string narrowedBy(const core::FormulaPtr& filter) const {
        return core::scopeWith(document_.scope(), action_->currentIndex() == 0
                                                      ? filter
                                                      : core::applied(core::Op::Not, {filter}));
    }

    void preview() {
        const auto refuse = [this](const core::Diagnostic& fault) {
            // Python runs only once the scope is applied.
            apply_->setEnabled(fault.needsPython());
            outcome_->say(sentenceOf(fault), LineLabel::Tone::Warning);
        };
        lane_.cancel();
        try {
            const auto count =
                [analysis = withChanged(analysis_.withoutPython(), &core::Analysis::scope,
                                        readScope_())](core::Job& job, core::Evaluator& evaluator) {
                    return evaluator.scope(*analysis, job);
                };
            apply_->setEnabled(true);
            outcome_->say("Counting…", LineLabel::Tone::Muted);
            lane_.compute(
                count,
                [this](const core::TraceScopePtr& scope) {
                    const bool needsAttention =
                        scope && (!scope->traces.any() || !scope->warnings.empty());
                    outcome_->say(qt(core::remainingCasesText(scope)),
                                  needsAttention ? LineLabel::Tone::Warning
                                                 : LineLabel::Tone::Normal);
                },
                refuse);
        } catch (const core::Failure& failure) {
            refuse(failure.diagnostic());
        }
    }

    Document& document_;
    const CurrentAnalysis& analysis_;
    const Scoping& scoping_;
    std::shared_ptr<const core::EventLog> log_;
    std::function<std::string()> readScope_; ///< Throws a Failure while the fields are unfinished.
    QComboBox* action_ = picker("Filter action", 9);
    LineLabel* outcome_ = new LineLabel("filterOutcome");
    QPushButton* apply_ = nullptr;
    Lane lane_;
};

} // namespace

void openFilterDialog(Document& document, const CurrentAnalysis& analysis, const Scoping& scoping,
                      Lanes& lanes, FilterKind kind, QWidget& parent) {
    (new FilterDialog(document, analysis, scoping, lanes, kind, parent))->show();
}

} // namespace dltl::ui
