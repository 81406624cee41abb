#include "cases/case_table.h"

#include "insight/counts_text.h"
#include "log/display.h"
#include "widgets/steps.h"
#include "widgets/text.h"

#include <QHeaderView>
#include <QScopedValueRollback>

namespace dltl::ui {
namespace {

using core::RowOrder;

/// By column.
constexpr std::array caseOrders = {RowOrder::Id,    RowOrder::Verdict,  RowOrder::GroupSize,
                                   RowOrder::Start, RowOrder::Duration, RowOrder::Length};

Cell outcomeCell(const core::ResultPtr& result, std::size_t trace, int style) {
    if (!result || !result->outcomes || !result->outcomes->hasTraces())
        return {"no result", Cell::Muted};
    const core::Outcome outcome = result->outcomes->covers(trace) ? result->outcomes->of(trace)
                                                                  : core::Outcome::NotApplicable;
    Cell cell{.text = qt(nameOf(outcome)),
              .style = style,
              .tip = qt(nameOf(outcome)),
              .mark = markOf(outcome)};
    if (style == Cell::MarkOnly && !satisfies(outcome))
        cell.tint = cell.mark;
    return cell;
}

} // namespace

CaseTable::CaseTable(const Document& document, LiveCheck& live, const RuleChecks& ruleChecks,
                     Browsing& browsing)
    : TableView("Cases"), document_(document), live_(live), ruleChecks_(ruleChecks),
      browsing_(browsing) {
    setItemDelegateForColumn(Steps, new StepsDelegate(this, [this](int row) {
                                 return StepsDelegate::Subject{listing_->log.get(),
                                                               listing_->list.rows[row].trace,
                                                               listing_->result.get()};
                             }));
    verticalHeader()->setDefaultSectionSize(rowHeightFor(fontMetrics()) + 3);
    sortWith(std::bind_front(&CaseTable::sortBy, this));
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (!isFollowing_ && selectedRow() >= 0 && listing_ == browsing_.listing())
            browsing_.selectRow(selectedRow());
    });
}

void CaseTable::sortBy(int column) {
    if (column >= FirstRule) {
        const RuleColumn& chosen = rules_[column - FirstRule];
        live_.loadRule(chosen.rule, chosen.checked.result ? chosen.checked.result->index : 0);
        return browsing_.changeFilter([](TraceFilter& filter) {
            filter.query = {filter.query.verdict, filter.query.groupsByVariant};
        });
    }
    browsing_.sortBy(column == Steps ? RowOrder::Length : caseOrders[column]);
}

void CaseTable::follow(bool showsMatrix) {
    constexpr std::size_t mostRules = 200;
    const QScopedValueRollback following(isFollowing_, true);
    std::vector<RuleColumn> rules;
    if (showsMatrix)
        for (const auto& [rule, result] : ruleChecks_.rows())
            if (rules.size() < mostRules)
                rules.push_back({rule, {document_.rules()[rule], result}});
    const auto content = [](const RuleColumn& it) {
        return std::tie(it.checked.rule, it.checked.result);
    };
    if (listing_ != browsing_.listing() ||
        !std::ranges::equal(rules, rules_, {}, content, content)) {
        grid().show({}, {});
        listing_ = browsing_.listing();
        rules_ = std::move(rules);
        if (listing_)
            arrangeColumns(!rules_.empty());
    }
    const core::TraceQuery& query = browsing_.filter().query;
    horizontalHeader()->setSortIndicator(
        query.order == RowOrder::Share
            ? -1
            : static_cast<int>(std::ranges::find(caseOrders, query.order) - caseOrders.begin()),
        query.isDescending ? Qt::DescendingOrder : Qt::AscendingOrder);
    setStale(*this, browsing_.isStale());
    showRow(browsing_.selectedRow());
}

void CaseTable::arrangeColumns(bool showsMatrix) {
    QList<Cell> headers = {
        {listing_->isGrouped ? "First case" : "Case"},
        {"Outcome"},
        {"Cases", Cell::Number, "How many have these activities and this outcome"},
        {"Started", Cell::Number},
        {"Duration", Cell::Number},
        {"Events", Cell::Number},
        {.text = "Activities",
         .tip = "From first to last. ×3 is a repeat, and +5 stands for five more events. A mark "
                "shows where the chosen rule is broken."}};
    for (const auto& [rule, checked] : rules_) {
        const QString name = qt(checked.result ? checked.name() : checked.rule.name);
        headers.append({name, Cell::MarkOnly | Cell::Wraps,
                        name + "\nClick to choose this rule, and to list its failures first."});
    }
    grid().show(headers, listing_->list.rows.size(), std::bind_front(&CaseTable::cellAt, this));
    const bool hasTimes =
        !listing_->log->profile.times.empty() && !listing_->isGrouped && !showsMatrix;
    for (const auto& [column, isShown] : {std::pair{Verdict, listing_->result && !showsMatrix},
                                          {GroupSize, listing_->isGrouped},
                                          {Start, hasTimes},
                                          {Duration, hasTimes},
                                          {Length, !hasTimes && !showsMatrix},
                                          {Steps, !showsMatrix}})
        setColumnHidden(column, !isShown);
    fitColumns(showsMatrix ? std::clamp(width() / fontMetrics().averageCharWidth() /
                                            (static_cast<int>(rules_.size()) + 1),
                                        15, 30)
                           : 30);
    setColumnWidth(Id, idWidth(*listing_->log, fontMetrics()) +
                           (listing_->isGrouped ? fontMetrics().height() : 0));
    horizontalHeader()->setStretchLastSection(!showsMatrix);
}

Cell CaseTable::cellAt(int row, int column) const {
    const auto [trace, groupSize] = listing_->list.rows[row];
    const core::EventLog& log = listing_->events();
    const core::CaseTimes times = listing_->log->profile.times.empty()
                                      ? core::CaseTimes()
                                      : listing_->log->profile.times[trace];
    switch (column) {
    case Id:
        return {qt(log.traceId(trace)), Cell::KeepsEnd};
    case Verdict:
        return listing_->result ? outcomeCell(listing_->result, trace, Cell::Plain) : Cell();
    case GroupSize:
        return countCell(groupSize);
    case Start:
        return {times.empty() ? ""
                              : qt(core::readableDay(*log.column(core::Role::Time), times.first)),
                Cell::Number};
    case Duration:
        return {times.empty() ? "" : qt(core::durationText(std::round(times.seconds()))),
                Cell::Number};
    case Length:
        return countCell(log.eventsOf(trace).size(), Cell::Plain);
    case Steps:
        return stepsCell(log, trace);
    default:
        return outcomeCell(rules_[column - FirstRule].checked.result, trace, Cell::MarkOnly);
    }
}

} // namespace dltl::ui
