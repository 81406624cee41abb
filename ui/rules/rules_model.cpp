#include "rules/rules_model.h"

#include "insight/counts_text.h"
#include "log/display.h"
#include "widgets/controls.h"
#include "widgets/text.h"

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
                 (result.faultCount > 0
                      ? number(result.faultCount) + " with no result"
                      : qt(core::percentText(result.leastSatisfied, result.traceCount)) + " to " +
                            qt(core::percentText(result.mostSatisfied, result.traceCount)));
}

} // namespace

RulesModel::RulesModel(Document& document, const RuleChecks& ruleChecks, QObject* parent)
    : QAbstractItemModel(parent), document_(document), ruleChecks_(ruleChecks) {
    connect(&document, &Document::rulesChanged, this, &RulesModel::followRules);
    connect(&ruleChecks, &RuleChecks::changed, this, &RulesModel::followRules);
}

void RulesModel::followRules() {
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

void RulesModel::followResults() {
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

// A child's internal id is its rule's row plus one.

std::size_t RulesModel::ruleAt(const QModelIndex& index) {
    return index.internalId() == 0 ? index.row() : index.internalId() - 1;
}

QModelIndex RulesModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent)
               ? createIndex(row, 0, parent.isValid() ? static_cast<quintptr>(parent.row()) + 1 : 0)
               : QModelIndex();
}

QModelIndex RulesModel::parent(const QModelIndex& child) const {
    return child.internalId() == 0 ? QModelIndex() : index(static_cast<int>(ruleAt(child)), 0);
}

int RulesModel::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid())
        return static_cast<int>(rows_.size());
    return parent.internalId() == 0 ? childCountOf(rows_[parent.row()].result.get()) : 0;
}

const core::Result* RulesModel::resultAt(const QModelIndex& index) const {
    const core::RuleResults* result = rows_[ruleAt(index)].result.get();
    if (result == nullptr || rowCount(index) > 0)
        return nullptr;
    return result->all[index.internalId() == 0 ? 0 : index.row()].get();
}

Cell RulesModel::cellAt(const QModelIndex& index) const {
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
    } else if (own->fault || !own->warnings.empty()) {
        const core::Diagnostic& problem = own->fault ? *own->fault : own->warnings[0];
        cell.icon = iconOf(problem.severity);
        cell.aside = sentenceOf(problem);
        cell.tip += '\n' + cell.aside;
    }
    if (own != nullptr && own->outcomes) {
        cell.share = own->tally();
        cell.aside = qt(core::tallyText(own->tally()));
    }
    return cell;
}

QVariant RulesModel::data(const QModelIndex& index, int role) const {
    return index.isValid() ? cellData(cellAt(index), role) : QVariant();
}

bool RulesModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const QString name = value.toString().trimmed();
    if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable) || name.isEmpty())
        return false;
    core::Rule rule = rows_[index.row()].rule;
    rule.name = name.toStdString();
    document_.changeRule(index.row(), std::move(rule));
    return true;
}

Qt::ItemFlags RulesModel::flags(const QModelIndex& index) const {
    if (!index.isValid())
        return Qt::ItemIsDropEnabled;
    const Qt::ItemFlags usual = QAbstractItemModel::flags(index);
    return index.internalId() == 0 ? usual | Qt::ItemIsEditable | Qt::ItemIsDragEnabled : usual;
}

QStringList RulesModel::mimeTypes() const {
    return {ruleMimeType};
}

QMimeData* RulesModel::mimeData(const QModelIndexList& indexes) const {
    auto* data = new QMimeData;
    data->setData(ruleMimeType, QByteArray::number(indexes.front().row()));
    return data;
}

bool RulesModel::dropMimeData(const QMimeData* data, Qt::DropAction /*action*/, int row,
                              int /*column*/, const QModelIndex& parent) {
    const int from = data->data(ruleMimeType).toInt();
    if (parent.isValid() || from >= rowCount())
        return false;
    const int before = row < 0 ? rowCount() : row;
    document_.moveRule(from, before > from ? before - 1 : before);
    return true;
}

} // namespace dltl::ui
