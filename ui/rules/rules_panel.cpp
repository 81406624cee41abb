#include "rules/rules_panel.h"

#include "rules/rule_delegate.h"
#include "rules/rule_details.h"
#include "rules/rules_model.h"
#include "widgets/actions.h"
#include "widgets/controls.h"
#include "widgets/views.h"

#include <QScopedValueRollback>
#include <QToolButton>

namespace dltl::ui {

RulesPanel::RulesPanel(Document& document, LiveCheck& live, const RuleChecks& ruleChecks,
                       Notices& notices, Requests& requests, Actions& actions)
    : document_(document), live_(live), notices_(notices), requests_(requests), actions_(actions),
      model_(new RulesModel(document, ruleChecks, this)), tree_(new TreeView("Rules")) {
    // When the selected row goes, the view picks another, which is no choice of the user's.
    connect(model_, &RulesModel::rowsAboutToBeRemoved, this, [this] { isFollowing_ = true; });
    connect(model_, &RulesModel::rowsRemoved, this, [this] { isFollowing_ = false; });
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
    connect(tree_, &TreeView::expanded, this,
            [this](const QModelIndex& index) { expanded_.insert(model_->idOf(index.row())); });
    connect(tree_, &TreeView::collapsed, this,
            [this](const QModelIndex& index) { expanded_.erase(model_->idOf(index.row())); });
    connect(model_, &RulesModel::modelReset, this, [this] {
        for (int row = 0; row < model_->rowCount(); ++row)
            if (expanded_.contains(model_->idOf(row)))
                tree_->expand(model_->index(row, 0));
    });
    connect(&document, &Document::rulesChanged, this, &RulesPanel::showSelection);
    connect(&ruleChecks, &RuleChecks::changed, this, &RulesPanel::showSelection);
    connect(&live, &LiveCheck::changed, this, &RulesPanel::showSelection);
    connect(&requests, &Requests::ruleAdded, this, &RulesPanel::rename);
    showSelection();
}

void RulesPanel::addActions() {
    actions_.add({"rule.rename", "&Rename the Rule", Qt::Key_F2, "rename"}, [this] { rename(); });
    tree_->addAction(actions_["rule.rename"]);
    tree_->addAction(
        actions_.add({"rule.details", "The Rule's D&etails…", QKeySequence("Alt+Return")}, [this] {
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
        {"rule.down", "Move the Rule Do&wn", QKeySequence("Alt+Down"), "down"}, [this] { move(1); },
        tree_);
    actions_.add(
        {"rule.delete", "&Delete the Rule", QKeySequence::Delete, "delete"}, [this] { remove(); },
        tree_);
}

void RulesPanel::load(const QModelIndex& index) {
    const std::size_t rule = RulesModel::ruleAt(index);
    const std::size_t expansion = index.parent().isValid() ? index.row() : 0;
    document_.editorRule().id == document_.rules()[rule].id ? live_.choose(expansion)
                                                            : live_.loadRule(rule, expansion);
}

void RulesPanel::showSelection() {
    const QScopedValueRollback following(isFollowing_, true);
    const auto rule = live_.rule();
    const std::size_t count = document_.rules().size();
    const QModelIndex row = rule ? model_->index(static_cast<int>(*rule), 0) : QModelIndex();
    const auto expansion = static_cast<int>(live_.choice().index);
    const QModelIndex child = row.isValid() ? model_->index(expansion, 0, row) : QModelIndex();
    // The first formula stands for the whole rule too, or the arrow keys could not pass the rule.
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
        count > 0 ? "" : "No rules yet. Build one from a template, or type a formula.", "New Rule…",
        [this] { actions_["rule.new"]->trigger(); });
}

void RulesPanel::rename() {
    if (const auto rule = live_.rule()) {
        emit requests_.panelRequested("rules");
        tree_->edit(model_->index(static_cast<int>(*rule), 0));
    }
}

void RulesPanel::remove() {
    const auto rule = live_.rule();
    if (!rule)
        return;
    document_.removeRule(*rule);
    document_.rules().empty() ? live_.load({})
                              : live_.loadRule(std::min(*rule, document_.rules().size() - 1));
    emit notices_.mentioned("The rule was deleted. Undo, in the Edit menu, brings it back.");
}

void RulesPanel::move(int step) {
    if (const auto rule = live_.rule())
        document_.moveRule(*rule, *rule + step);
}

} // namespace dltl::ui
