#include "cases/case_table.h"

#include "views/tables/cases_table.h"
#include "widgets/steps.h"

#include <QHeaderView>
#include <QScopedValueRollback>

namespace dltl::ui {

using core::CasesColumn;

CaseTable::CaseTable(const Document& document, LiveCheck& live, const RuleChecks& ruleChecks,
                     Browsing& browsing)
    : TableView("Cases"), document_(document), live_(live), ruleChecks_(ruleChecks),
      browsing_(browsing) {
    const auto subjectAt = [this](int row) {
        return StepsDelegate::Subject{listing_->log.get(), listing_->list.rows[row].trace,
                                      listing_->result.get()};
    };
    setItemDelegateForColumn(CasesColumn::Steps, new StepsDelegate(this, subjectAt));
    verticalHeader()->setDefaultSectionSize(rowHeightFor(fontMetrics()) + 3);
    sortWith(std::bind_front(&CaseTable::sortBy, this));
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (!isFollowing_ && selectedRow() >= 0 && listing_ == browsing_.listing())
            browsing_.selectRow(selectedRow());
    });
}

void CaseTable::sortBy(int column) {
    if (column < CasesColumn::FirstRule)
        return browsing_.sortBy(core::orderOfCasesColumn(column));
    const core::CheckedRule& chosen = rules_[column - CasesColumn::FirstRule];
    if (const auto rule = document_.findRule(chosen.rule.id))
        live_.loadRule(*rule, chosen.result ? chosen.result->index : 0);
    browsing_.changeFilter([](TraceFilter& filter) {
        filter.query = {filter.query.verdict, filter.query.groupsByVariant};
    });
}

void CaseTable::follow(bool showsMatrix) {
    constexpr std::size_t mostRules = 200;
    const QScopedValueRollback following(isFollowing_, true);
    std::vector<core::CheckedRule> rules;
    if (showsMatrix)
        for (const auto& [rule, result] : ruleChecks_.rows())
            if (rules.size() < mostRules)
                rules.push_back({document_.rules()[rule], result});
    const auto content = [](const core::CheckedRule& it) { return std::tie(it.rule, it.result); };
    if (listing_ != browsing_.listing() ||
        !std::ranges::equal(rules, rules_, {}, content, content)) {
        grid().clear();
        listing_ = browsing_.listing();
        rules_ = std::move(rules);
        if (listing_)
            showRows();
    }
    const core::TraceQuery& query = browsing_.filter().query;
    horizontalHeader()->setSortIndicator(
        sortColumnOf(query), query.isDescending ? Qt::DescendingOrder : Qt::AscendingOrder);
    setStale(*this, browsing_.isStale());
    showRow(browsing_.selectedRow());
}

void CaseTable::showRows() {
    const core::CellTable table =
        tableOfCases(listing_->list, listing_->isGrouped, listing_->events(),
                     listing_->log->profile, listing_->result, rules_);
    grid().showTable(table);
    hideColumns(table.hiddenColumns);
    const bool showsMatrix = !rules_.empty();
    fitColumns(showsMatrix ? std::clamp(width() / fontMetrics().averageCharWidth() /
                                            (static_cast<int>(rules_.size()) + 1),
                                        15, 30)
                           : 30);
    setColumnWidth(CasesColumn::Id, idWidth(*listing_->log, fontMetrics()) +
                                        (listing_->isGrouped ? fontMetrics().height() : 0));
    horizontalHeader()->setStretchLastSection(!showsMatrix);
}

} // namespace dltl::ui
