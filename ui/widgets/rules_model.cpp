// The document's rules with their counts. A rule with macros has a child for each of its formulas.
#include "panels.h"

#include "insight/counts_text.h"
#include "log/display.h"
#include "report/messages.h"
#include "state/rule_checks.h"
#include "widgets/cells.h"
#include "widgets/controls.h"
#include "widgets/text.h"

#include <QAbstractItemModel>
#include <QMimeData>

namespace dltl::ui {
namespace {

constexpr const char* ruleMimeType = "application/x-dltl-rule-row";

int childCountOf(const core::RuleResults* result) {
    return result == nullptr || result->all.size() < 2 ? 0 : static_cast<int>(result->all.size());
}

/// For a rule with several formulas.
void summarise(const core::RuleResults& result, Cell& cell) {
    cell.icon = result.faultCount > 0 ? "error" : result.warnedCount > 0 ? "warning" : "";
    cell.aside = counted(result.all.size(), "formula") + ", " +
                 (result.faultCount > 0 ? number(result.faultCount) + " with no result"
                                        : qt(core::passRateText(result.worst)) +
                                              (result.best.decided() == 0
                                                   ? ""
                                                   : " to " + qt(core::passRateText(result.best))));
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

    const core::Result* resultAt(const QModelIndex& index) const {
        const core::RuleResults* result = rows_[ruleAt(index)].result.get();
        if (result == nullptr || rowCount(index) > 0)
            return nullptr;
        return result->all[index.internalId() == 0 ? 0 : index.row()].get();
    }

    Cell cellAt(const QModelIndex& index) const {
        const Row& row = rows_[ruleAt(index)];
        const core::Result* own = resultAt(index);
        Cell cell{.text = qt(index.internalId() == 0 ? row.rule.name : own->label)};
        cell.tip = cell.text + '\n';
        if (!row.rule.description.empty() && row.rule.description != row.rule.name)
            cell.tip += qt(row.rule.description) + '\n';
        cell.tip += qt(row.rule.text);
        if (own != nullptr && own->outcomes)
            cell.tip += '\n' + qt(core::tallyText(own->tally()));
        if (!row.result) {
            cell.aside = !document_.log()           ? "no log is open"
                         : ruleChecks_.isChecking() ? "checking…"
                                                    : "not checked: cancelled";
        } else if (own != nullptr ? own->awaitsPython() : row.result->awaitsPython) {
            cell.aside = "not checked: needs Python";
        } else if (own == nullptr) {
            summarise(*row.result, cell);
        } else if (const core::Diagnostic* problem = core::firstProblemOf(*own)) {
            cell.icon = iconOf(problem->severity);
            cell.aside = sentenceOf(*problem);
            cell.tip += '\n' + cell.aside;
        }
        if (own != nullptr && own->outcomes) {
            cell.share = own->tally();
            cell.aside = qt(core::tallyText(own->tally()));
        }
        return cell;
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
