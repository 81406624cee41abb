// The document's rules with their counts. A rule with macros has a child for each of its formulas.
#include "panels.h"

#include "state/rule_checks.h"
#include "views/tables/rule_cells.h"
#include "widgets/cells.h"

#include <QAbstractItemModel>
#include <QMimeData>

namespace dltl::ui {
namespace {

constexpr const char* ruleMimeType = "application/x-dltl-rule-row";

int childCountOf(const core::RuleResults* result) {
    return result == nullptr || result->all.size() < 2 ? 0 : static_cast<int>(result->all.size());
}

/// A child's internal id is its rule's row plus one.
class RulesModel : public QAbstractItemModel {
public:
    RulesModel(Document& document, const RuleChecks& ruleChecks, QObject* parent)
        : QAbstractItemModel(parent), document_(document), ruleChecks_(ruleChecks) {
        connect(&document, &Document::rulesChanged, this, &RulesModel::followRules);
        connect(&ruleChecks, &RuleChecks::changed, this, &RulesModel::followRules);
    }

    /// The rule of a row, or of its parent.
    static std::size_t ruleAt(const QModelIndex& index) {
        return index.internalId() == 0 ? index.row() : index.internalId() - 1;
    }

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override {
        return hasIndex(row, column, parent)
                   ? createIndex(row, 0,
                                 parent.isValid() ? static_cast<quintptr>(parent.row()) + 1 : 0)
                   : QModelIndex();
    }

    QModelIndex parent(const QModelIndex& child) const override {
        return child.internalId() == 0 ? QModelIndex() : index(static_cast<int>(ruleAt(child)), 0);
    }

    int rowCount(const QModelIndex& parent = {}) const override {
        if (!parent.isValid())
            return static_cast<int>(rows_.size());
        return parent.internalId() == 0 ? childCountOf(rows_[parent.row()].result.get()) : 0;
    }

    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return 1; }

    QVariant data(const QModelIndex& index, int role) const override {
        return index.isValid() ? cellData(cellAt(index), role) : QVariant();
    }

    bool setData(const QModelIndex& index, const QVariant& value, int role) override {
        const QString name = value.toString().trimmed();
        if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable) || name.isEmpty())
            return false;
        core::Rule rule = rows_[index.row()].rule;
        rule.name = name.toStdString();
        document_.changeRule(index.row(), std::move(rule));
        return true;
    }

    Qt::ItemFlags flags(const QModelIndex& index) const override {
        if (!index.isValid())
            return Qt::ItemIsDropEnabled;
        const Qt::ItemFlags usual = QAbstractItemModel::flags(index);
        return index.internalId() == 0 ? usual | Qt::ItemIsEditable | Qt::ItemIsDragEnabled : usual;
    }

    Qt::DropActions supportedDropActions() const override { return Qt::MoveAction; }

    QStringList mimeTypes() const override { return {ruleMimeType}; }

    QMimeData* mimeData(const QModelIndexList& indexes) const override {
        auto* data = new QMimeData;
        data->setData(ruleMimeType, QByteArray::number(indexes.front().row()));
        return data;
    }

    bool dropMimeData(const QMimeData* data, Qt::DropAction /*action*/, int row, int /*column*/,
                      const QModelIndex& parent) override {
        const int from = data->data(ruleMimeType).toInt();
        if (parent.isValid() || from >= rowCount())
            return false;
        const int before = row < 0 ? rowCount() : row;
        document_.moveRule(from, before > from ? before - 1 : before);
        return true;
    }

private:
    struct Row {
        core::Rule rule;
        core::RuleResultsPtr result;
    };

    void followRules() {
        if (!std::ranges::equal(
                rows_, document_.rules(), {}, [](const Row& row) { return row.rule.id; },
                &core::Rule::id)) {
            beginResetModel();
            rows_.clear();
            for (std::size_t i = 0; i < document_.rules().size(); ++i)
                rows_.push_back({document_.rules()[i], ruleChecks_.resultOf(i)});
            endResetModel();
        }
        followResults();
    }

    void followResults() {
        for (int i = 0; i < rowCount(); ++i) {
            Row& row = rows_[i];
            row.rule = document_.rules()[i];
            const auto result = ruleChecks_.resultOf(i);
            if (result == row.result)
                continue;
            if (const int count = childCountOf(row.result.get()); count > 0) {
                beginRemoveRows(index(i, 0), 0, count - 1);
                row.result = nullptr;
                endRemoveRows();
            }
            const int count = childCountOf(result.get());
            if (count > 0)
                beginInsertRows(index(i, 0), 0, count - 1);
            row.result = result;
            if (count > 0)
                endInsertRows();
        }
        if (!rows_.empty())
            emit dataChanged(index(0, 0), index(rowCount() - 1, 0));
    }

    Cell cellAt(const QModelIndex& index) const {
        const Row& row = rows_[ruleAt(index)];
        const auto formula =
            index.internalId() == 0 ? std::nullopt : std::optional<std::size_t>(index.row());
        return cellFrom(ruleListCell(row.rule, row.result.get(), formula,
                                     !document_.log()           ? "no log is open"
                                     : ruleChecks_.isChecking() ? "checking…"
                                                                : "not checked: cancelled"));
    }

    Document& document_;
    const RuleChecks& ruleChecks_;
    std::vector<Row> rows_;
};

} // namespace

QAbstractItemModel* makeRulesModel(Document& document, const RuleChecks& ruleChecks,
                                   QObject* parent) {
    return new RulesModel(document, ruleChecks, parent);
}

} // namespace dltl::ui
