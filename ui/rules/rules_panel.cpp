// The list of rules. The selected one is in the editor.
#include "panels.h"

#include "editing/rule_edits.h"
#include "insight/counts_text.h"
#include "log/display.h"
#include "state/live_check.h"
#include "state/requests.h"
#include "state/rule_checks.h"
#include "widgets/actions.h"
#include "widgets/cells.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/theme.h"
#include "widgets/views.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPainter>
#include <QPlainTextEdit>
#include <QScopedValueRollback>
#include <QToolButton>

namespace dltl::ui {
namespace {

/// Asks for the rule's severity, owner and notes and, if it is a constraint, for its text.
void editRuleDetails(Document& document, std::size_t index, QWidget& parent) {
    const core::Rule rule = document.rules()[index];
    auto* severity = new QComboBox;
    severity->addItems({"Low", "Medium", "High"});
    severity->setCurrentIndex(static_cast<int>(rule.severity));
    auto* owner = new QLineEdit(qt(rule.owner));
    auto* notes = new QPlainTextEdit(qt(rule.notes));
    notes->setTabChangesFocus(true);
    auto* constraint = new QLineEdit(qt(rule.text));
    auto* form = new QFormLayout;
    for (const auto& [name, field] :
         std::initializer_list<std::pair<QString, QWidget*>>{{"Constraint", constraint},
                                                             {"Severity", severity},
                                                             {"Owner", owner},
                                                             {"Notes", notes}}) {
        field->setObjectName(name);
        form->addRow('&' + name, field);
    }
    form->setRowVisible(constraint, rule.kind == core::RuleKind::Constraint);
    askInDialog(parent, inOneLine(qt(rule.name)), form, [=, &document] {
        const std::optional<std::size_t> now = document.findRule(rule.id);
        if (!now)
            return;
        core::Rule changed = document.rules()[*now];
        if (constraint->isModified())
            changed = withText(changed, rule.kind, constraint->text().trimmed().toStdString(),
                               document.log() ? document.log()->events.get() : nullptr);
        changed.severity = static_cast<core::RuleSeverity>(severity->currentIndex());
        changed.owner = owner->text().trimmed().toStdString();
        changed.notes = notes->toPlainText().toStdString();
        document.changeRule(*now, std::move(changed));
    });
}

void paintCounts(QPainter& painter, QRect box, const core::Tally& counts, const QPalette& palette) {
    const QFontMetrics metrics = painter.fontMetrics();
    const std::size_t total = counts.total();
    // As wide as the largest count, so that the bars line up, unless there are more than two.
    const int countWidth = metrics.horizontalAdvance(number(total)) + 4;
    const auto takeRight = [&](int width) {
        box.setRight(box.right() - width);
        return QRect(box.right() + 1, box.top(), width, box.height());
    };
    const QList<core::Outcome> verdicts = outcomesShown(counts);
    std::for_each(verdicts.rbegin(), verdicts.rend(), [&](core::Outcome verdict) {
        const QString count = number(counts.of(verdict));
        painter.drawText(
            takeRight(verdicts.size() > 2 ? metrics.horizontalAdvance(count) + 4 : countWidth),
            Qt::AlignVCenter, count);
        paintMark(painter, takeRight(metrics.height()), markOf(verdict), palette);
    });
    const QString rate = qt(core::passRateText(counts));
    const int percentWidth =
        std::max(metrics.horizontalAdvance("99.9%"), metrics.horizontalAdvance(rate)) + 8;
    if (box.width() > percentWidth)
        painter.drawText(takeRight(percentWidth).adjusted(0, 0, -4, 0),
                         Qt::AlignVCenter | Qt::AlignRight | Qt::TextDontClip, rate);
    paintTallyBar(painter, QRect(box.left(), box.center().y() - 2, box.width(), 6), counts,
                  palette);
}

/// A rule in two lines: its name, and under it a bar with the counts.
class RuleDelegate : public CellDelegate {
public:
    using CellDelegate::CellDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option,
                   const QModelIndex& /*index*/) const override {
        return {0, 2 * option.fontMetrics.height() + 10};
    }

    /// A result that arrives while the name is being edited must not replace it, or unselect it.
    void setEditorData(QWidget* editor, const QModelIndex& index) const override {
        if (const auto* field = static_cast<QLineEdit*>(editor);
            field->text().isEmpty() && !field->isModified())
            CellDelegate::setEditorData(editor, index);
    }

    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& /*index*/) const override {
        editor->setGeometry(option.rect.adjusted(2, 1, -2, 3 - option.rect.height() / 2));
    }

protected:
    void paintContent(QPainter& painter, const QStyleOptionViewItem& option,
                      const QModelIndex& index, const Cell& cell) const override {
        const int line = option.fontMetrics.height();
        QStyleOptionViewItem top = option;
        top.rect = option.rect.adjusted(-4, 4, 0, 4 + line - option.rect.height());
        CellDelegate::paintContent(painter, top, index, {.text = cell.text, .icon = cell.icon});

        const QRect below = top.rect.translated(0, line + 1).adjusted(6, 0, -2, 0);
        QFont small = option.font;
        small.setPointSizeF(small.pointSizeF() * 0.92);
        painter.setFont(small);
        painter.setPen(mutedColour(option.palette));
        if (cell.share)
            return paintCounts(painter, below, *cell.share, option.palette);
        painter.drawText(
            below, Qt::AlignVCenter | Qt::TextSingleLine,
            painter.fontMetrics().elidedText(inOneLine(cell.aside), Qt::ElideRight, below.width()));
    }
};

class RulesPanel : public QWidget {
public:
    RulesPanel(Document& document, LiveCheck& live, const RuleChecks& ruleChecks, Notices& notices,
               Requests& requests, Actions& actions)
        : document_(document), live_(live), notices_(notices), requests_(requests),
          actions_(actions), model_(makeRulesModel(document, ruleChecks, this)) {
        // When the selected row goes, the view picks another, which is no choice of the user's.
        connect(model_, &QAbstractItemModel::rowsAboutToBeRemoved, this,
                [this] { isFollowing_ = true; });
        connect(model_, &QAbstractItemModel::rowsRemoved, this, [this] { isFollowing_ = false; });
        tree_->setModel(model_);
        tree_->setItemDelegate(new RuleDelegate(tree_));
        tree_->setDragDropMode(QAbstractItemView::InternalMove);
        tree_->setEditTriggers(QAbstractItemView::DoubleClicked);
        tree_->setExpandsOnDoubleClick(false);
        tree_->setContextMenuPolicy(Qt::ActionsContextMenu);
        addActions();
        stack(*this,
              {toolRow({buttonFor(actions["rule.new"], "New"),
                        buttonFor(actions["report.html"], "Report"), nullptr,
                        buttonFor(actions["rule.rename"]), buttonFor(actions["rule.up"]),
                        buttonFor(actions["rule.down"]), buttonFor(actions["rule.delete"])}),
               tree_},
              tree_);

        connect(tree_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
                [this](const QItemSelection& selected) {
                    if (!isFollowing_ && !selected.isEmpty())
                        load(selected.indexes().front());
                });
        connect(tree_, &TreeView::expanded, this, [this](const QModelIndex& index) {
            expanded_.insert(document_.rules()[index.row()].id);
        });
        connect(tree_, &TreeView::collapsed, this, [this](const QModelIndex& index) {
            expanded_.erase(document_.rules()[index.row()].id);
        });
        connect(model_, &QAbstractItemModel::modelReset, this, [this] {
            for (int row = 0; row < model_->rowCount(); ++row)
                if (expanded_.contains(document_.rules()[row].id))
                    tree_->expand(model_->index(row, 0));
        });
        connect(&document, &Document::rulesChanged, this, &RulesPanel::showSelection);
        connect(&ruleChecks, &RuleChecks::changed, this, &RulesPanel::showSelection);
        connect(&live, &LiveCheck::changed, this, &RulesPanel::showSelection);
        connect(&requests, &Requests::ruleAdded, this, &RulesPanel::rename);
        showSelection();
    }

private:
    void addActions() {
        actions_.add({"rule.rename", "&Rename the Rule", Qt::Key_F2, "rename"},
                     [this] { rename(); });
        tree_->addAction(actions_["rule.rename"]);
        tree_->addAction(actions_.add(
            {"rule.details", "The Rule's D&etails…", QKeySequence("Alt+Return")}, [this] {
                if (const auto rule = live_.rule())
                    editRuleDetails(document_, *rule, *this);
            }));
        actions_.add({"rule.compare", "&Compare Two Rules"},
                     [this] { emit requests_.panelRequested("compare"); });
        tree_->addAction(actions_["rule.compare"]);
        actions_.add(
            {"rule.up", "Move the Rule U&p", QKeySequence("Alt+Up"), "up"}, [this] { move(-1); },
            tree_);
        actions_.add(
            {"rule.down", "Move the Rule Do&wn", QKeySequence("Alt+Down"), "down"},
            [this] { move(1); }, tree_);
        actions_.add(
            {"rule.delete", "&Delete the Rule", QKeySequence::Delete, "delete"},
            [this] { remove(); }, tree_);
    }

    void load(const QModelIndex& index) {
        const std::size_t rule = (index.parent().isValid() ? index.parent() : index).row();
        const std::size_t expansion = index.parent().isValid() ? index.row() : 0;
        document_.editorRule().id == document_.rules()[rule].id ? live_.choose(expansion)
                                                                : live_.loadRule(rule, expansion);
    }

    void showSelection() {
        const QScopedValueRollback following(isFollowing_, true);
        const auto rule = live_.rule();
        const std::size_t count = document_.rules().size();
        const QModelIndex row = rule ? model_->index(static_cast<int>(*rule), 0) : QModelIndex();
        const auto expansion = static_cast<int>(live_.choice().index);
        const QModelIndex child = row.isValid() ? model_->index(expansion, 0, row) : QModelIndex();
        // The first formula stands for the whole rule too, or the arrow keys could not pass the
        // rule.
        const bool wantsChild = child.isValid() && tree_->isExpanded(row) &&
                                (expansion > 0 || tree_->currentIndex() == child);
        if (const QModelIndex wanted = wantsChild ? child : row; !wanted.isValid())
            tree_->selectionModel()->clear();
        else if (!tree_->selectionModel()->isSelected(wanted))
            tree_->setCurrentIndex(wanted);

        actions_["rule.rename"]->setEnabled(rule.has_value());
        actions_["rule.details"]->setEnabled(rule.has_value());
        actions_["rule.delete"]->setEnabled(rule.has_value());
        actions_["rule.up"]->setEnabled(rule && *rule > 0);
        actions_["rule.down"]->setEnabled(rule && *rule + 1 < count);
        tree_->emptyState().say(
            count > 0 ? "" : "No rules yet. Build one from a template, or type a formula.",
            "New Rule…", [this] { actions_["rule.new"]->trigger(); });
    }

    void rename() {
        if (const auto rule = live_.rule()) {
            emit requests_.panelRequested("rules");
            tree_->edit(model_->index(static_cast<int>(*rule), 0));
        }
    }

    void remove() {
        const auto rule = live_.rule();
        if (!rule)
            return;
        document_.removeRule(*rule);
        document_.rules().empty() ? live_.load({})
                                  : live_.loadRule(std::min(*rule, document_.rules().size() - 1));
        emit notices_.mentioned("The rule was deleted. Undo, in the Edit menu, brings it back.");
    }

    void move(int step) {
        if (const auto rule = live_.rule())
            document_.moveRule(*rule, *rule + step);
    }

    Document& document_;
    LiveCheck& live_;
    Notices& notices_;
    Requests& requests_;
    Actions& actions_;
    QAbstractItemModel* model_;
    TreeView* tree_ = new TreeView("Rules");
    std::set<core::RuleId> expanded_;
    bool isFollowing_ = false; ///< The selection is being set from the workbench's.
};

} // namespace

QWidget* makeRulesPanel(Document& document, LiveCheck& live, const RuleChecks& ruleChecks,
                        Notices& notices, Requests& requests, Actions& actions) {
    return new RulesPanel(document, live, ruleChecks, notices, requests, actions);
}

} // namespace dltl::ui
