// The list of rules. The selected one is in the editor.
#include "panels.h"

#include "state/live_check.h"
#include "state/requests.h"
#include "state/rule_checks.h"
#include "views/tables/rule_cells.h"
#include "widgets/actions.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QLineEdit>
#include <QPainter>
#include <QScopedValueRollback>

namespace dltl::ui {
namespace {

/// A rule in two lines: its name and the count of its worst outcome, over a bar of all outcomes.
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
        top.rect = option.rect.adjusted(0, 4, 0, 4 + line - option.rect.height());
        const QRect below = top.rect.translated(0, line + 1).adjusted(6, 0, -6, 0);
        if (cell.share) {
            const core::Outcome shown = outcomeToCount(*cell.share);
            const QString count = number(cell.share->of(shown));
            const int width = option.fontMetrics.horizontalAdvance(count);
            painter.drawText(below, Qt::AlignRight | Qt::AlignVCenter, count);
            paintMark(painter, QRect(below.right() - width - line, below.top(), line, line),
                      markOf(shown), option.palette);
            paintTallyBar(
                painter,
                QRect(below.left(), below.center().y() - line / 4 + 1,
                      below.width() - line - 4 -
                          option.fontMetrics.horizontalAdvance(number(cell.share->total())),
                      line / 2),
                *cell.share, option.palette);
        }
        CellDelegate::paintContent(painter, top, index, {.text = cell.text, .icon = cell.icon});
        if (cell.share)
            return;

        painter.setFont(scaledFont(option.font, 0.92));
        paintLine(painter, below, Qt::AlignVCenter, inOneLine(cell.aside),
                  mutedColour(option.palette));
    }
};

class RuleList : public QWidget {
public:
    RuleList(const QString& name, Document& document, LiveCheck& live, const RuleChecks& ruleChecks,
             Requests& requests, Actions& actions)
        : document_(document), live_(live), model_(makeRulesModel(document, ruleChecks, this)),
          tree_(new TreeView(name)) {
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
        for (const char* id :
             {"rule.rename", "rule.details", "rule.formula", "rule.up", "rule.down", "rule.delete"})
            tree_->addAction(actions[id]);
        stack(*this, {tree_}, tree_);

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
        connect(&document, &Document::rulesChanged, this, &RuleList::showSelection);
        connect(&ruleChecks, &RuleChecks::changed, this, &RuleList::showSelection);
        connect(&live, &LiveCheck::changed, this, &RuleList::showSelection);
        connect(&requests, &Requests::renameRequested, this, [this] {
            if (const auto rule = live_.rule(); rule && isVisible())
                tree_->edit(model_->index(static_cast<int>(*rule), 0));
        });
        showSelection();
    }

private:
    void load(const QModelIndex& index) {
        const std::size_t rule = (index.parent().isValid() ? index.parent() : index).row();
        const std::size_t expansion = index.parent().isValid() ? index.row() : 0;
        document_.editorRule().id == document_.rules()[rule].id ? live_.choose(expansion)
                                                                : live_.loadRule(rule, expansion);
    }

    void showSelection() {
        const QScopedValueRollback following(isFollowing_, true);
        const auto rule = live_.rule();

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

        tree_->emptyState().say(document_.rules().empty() ? "No rules yet." : "");
        tree_->setRootIsDecorated(!document_.macros().empty());
    }

    Document& document_;
    LiveCheck& live_;
    QAbstractItemModel* model_;
    TreeView* tree_;
    std::set<core::RuleId> expanded_;
    bool isFollowing_ = false; ///< The selection is being set from the workbench's.
};

} // namespace

QWidget* makeRuleList(const QString& name, Document& document, LiveCheck& live,
                      const RuleChecks& ruleChecks, Requests& requests, Actions& actions) {
    return new RuleList(name, document, live, ruleChecks, requests, actions);
}

} // namespace dltl::ui
