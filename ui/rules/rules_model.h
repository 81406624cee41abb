// The document's rules with their counts. A rule with macros has a child for each of its formulas.
#pragma once

#include "state/rule_checks.h"
#include "widgets/cells.h"

#include <QAbstractItemModel>

namespace dltl::ui {

class RulesModel : public QAbstractItemModel {
public:
    RulesModel(Document& document, const RuleChecks& ruleChecks, QObject* parent);

    /// The rule of a row, or of its parent.
    static std::size_t ruleAt(const QModelIndex& index);
    const core::RuleId& idOf(int rule) const { return rows_[rule].rule.id; }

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
        core::Rule rule;
        core::RuleResultsPtr result;
    };

    void followRules();
    void followResults();
    const core::Result* resultAt(const QModelIndex& index) const;
    Cell cellAt(const QModelIndex& index) const;

    Document& document_;
    const RuleChecks& ruleChecks_;
    std::vector<Row> rows_;
};

} // namespace dltl::ui
