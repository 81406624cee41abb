#include "rules/rules_model.h"

#include "insight/counts_text.h"
#include "log/display.h"
#include "state/workbench.h"
#include "widgets/controls.h"
#include "widgets/text.h"

#include <QMimeData>

namespace dltl::ui {
namespace {

constexpr const char* ruleMimeType = "application/x-dltl-rule-row";

int childCountOf(const core::RuleResult* result) {
    return result == nullptr || result->outcomes.size() < 2
               ? 0
               : static_cast<int>(result->outcomes.size());
}

/// For a rule with several formulas.
void summarise(const core::RuleResult& result, Cell& cell) {
    cell.icon = result.failedCount > 0 ? "error" : result.warnedCount > 0 ? "warning" : "";
    cell.aside = counted(result.outcomes.size(), "formula") + ", " +
                 (result.failedCount > 0
                      ? number(result.failedCount) + " with no result"
                      : qt(core::percentText(result.leastSatisfied, result.traceCount)) + " to " +
                            qt(core::percentText(result.mostSatisfied, result.traceCount)));
}

} // namespace

RulesModel::RulesModel(Workbench& workbench, QObject* parent)
    : QAbstractItemModel(parent), workbench_(workbench) {
    connect(&workbench.document, &Document::rulesChanged, this, &RulesModel::followRules);
    connect(&workbench.ruleChecks, &RuleChecks::changed, this, &RulesModel::followRules);
}

void RulesModel::followRules() {
    const Document& document = workbench_.document;
    const auto isSame = [&](const Row& row, RuleId id) { return row.id == id; };
    if (!std::equal(rows_.begin(), rows_.end(), document.ruleIds().begin(),
                    document.ruleIds().end(), isSame)) {
        beginResetModel();
        rows_.clear();
        for (std::size_t i = 0; i < document.rules().size(); ++i)
            rows_.push_back(
                {document.ruleIds()[i], document.rules()[i], workbench_.ruleChecks.resultOf(i)});
        endResetModel();
    }
    followResults();
}

void RulesModel::followResults() {
    for (int i = 0; i < rowCount(); ++i) {
        Row& row = rows_[i];
        row.rule = workbench_.document.rules()[i];
        const auto result = workbench_.ruleChecks.resultOf(i);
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

const core::FormulaOutcome* RulesModel::outcomeAt(const QModelIndex& index) const {
    const core::RuleResult* result = rows_[ruleAt(index)].result.get();
    if (result == nullptr || rowCount(index) > 0)
        return nullptr;
    return &result->outcomes[index.internalId() == 0 ? 0 : index.row()];
}

Cell RulesModel::cellAt(const QModelIndex& index) const {
    const Row& row = rows_[ruleAt(index)];
    const core::FormulaOutcome* outcome = outcomeAt(index);
    Cell cell{.text = qt(index.internalId() == 0 ? row.rule.name : outcome->label)};
    cell.tip = cell.text + '\n';
    if (!row.rule.description.empty() && row.rule.description != row.rule.name)
        cell.tip += qt(row.rule.description) + '\n';
    cell.tip += qt(row.rule.formula);
    if (outcome != nullptr && outcome->tally)
        cell.tip += '\n' + qt(core::tallyText(*outcome->tally));
    if (!row.result) {
        cell.aside = !workbench_.document.log()           ? "no log is open"
                     : workbench_.ruleChecks.isChecking() ? "checking…"
                                                          : "not checked: cancelled";
    } else if (outcome != nullptr ? !outcome->tally && outcome->diagnostics.front().needsPython()
                                  : row.result->awaitsPython) {
        cell.aside = "not checked: needs Python";
    } else if (outcome == nullptr) {
        summarise(*row.result, cell);
    } else if (!outcome->diagnostics.empty()) {
        cell.icon = iconOf(outcome->diagnostics.front().severity);
        cell.tip += '\n' + sentenceOf(outcome->diagnostics.front());
        if (!outcome->tally)
            cell.aside = sentenceOf(outcome->diagnostics.front());
    }
    if (outcome != nullptr && outcome->tally)
        cell.aside = qt(core::tallyText(*outcome->tally));
    return cell;
}

QVariant RulesModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    if (role != countsRole)
        return cellData(cellAt(index), role);
    const core::FormulaOutcome* outcome = outcomeAt(index);
    if (outcome == nullptr || !outcome->tally)
        return {};
    return QVariant::fromValue(*outcome->tally);
}

bool RulesModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const QString name = value.toString().trimmed();
    if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable) || name.isEmpty())
        return false;
    core::Rule rule = rows_[index.row()].rule;
    rule.name = name.toStdString();
    workbench_.document.changeRule(index.row(), std::move(rule));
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
    workbench_.document.moveRule(from, before > from ? before - 1 : before);
    return true;
}

} // namespace dltl::ui
