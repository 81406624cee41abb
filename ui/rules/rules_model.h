// The document's rules with their counts. A rule with macros has a child for each of its formulas.
#pragma once

#include "session/rule_results.h"
#include "state/document.h"
#include "widgets/cells.h"

#include <QAbstractItemModel>

namespace dltl::ui {

class Workbench;

class RulesModel : public QAbstractItemModel {
public:
    /// Holds a Tally, if the row has any.
    static constexpr int countsRole = cellRole + 1;

    RulesModel(Workbench& workbench, QObject* parent);

    /// The rule of a row, or of its parent.
    static std::size_t ruleAt(const QModelIndex& index);
    RuleId idOf(int rule) const { return rows_[rule].id; }

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return 1; }
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

    Qt::DropActions supportedDropActions() const override { return Qt::MoveAction; }
    QStringList mimeTypes() const override;
    QMimeData* mimeData(const QModelIndexList& indexes) const override;
    bool dropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                      const QModelIndex& parent) override;

private:
    struct Row {
        RuleId id;
        core::Rule rule;
        std::shared_ptr<const core::RuleResult> result;
    };

    void followRules();
    void followResults();
    const core::FormulaOutcome* outcomeAt(const QModelIndex& index) const;
    Cell cellAt(const QModelIndex& index) const;

    Workbench& workbench_;
    std::vector<Row> rows_;
};

} // namespace dltl::ui

Q_DECLARE_METATYPE(dltl::core::Tally)
