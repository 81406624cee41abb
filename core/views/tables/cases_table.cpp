#include "views/tables/cases_table.h"

#include "insight/comparison.h"
#include "insight/counts_text.h"
#include "log/display.h"

#include <cmath>

namespace dltl::core {
namespace {

/// By column.
constexpr std::array caseOrders = {RowOrder::Id,    RowOrder::Verdict,  RowOrder::GroupSize,
                                   RowOrder::Start, RowOrder::Duration, RowOrder::Length,
                                   RowOrder::Length};

TextCell caseOutcomeCell(const ResultPtr& result, std::size_t trace, int style) {
    if (!result || !result->outcomes || !result->outcomes->hasTraces())
        return {"no result", TextCell::Muted};
    const Outcome outcome =
        result->outcomes->covers(trace) ? result->outcomes->of(trace) : Outcome::NotApplicable;
    const std::string name(nameOf(outcome));
    TextCell cell{.text = name, .style = style, .tip = name, .mark = markOf(outcome)};
    if (style == TextCell::MarkOnly && !satisfies(outcome))
        cell.tint = cell.mark;
    return cell;
}

TextCells casesHeaders(bool isGrouped, const std::vector<CheckedRule>& rules) {
    TextCells headers = {
        {isGrouped ? "First case" : "Case"},
        {"Outcome"},
        {"Cases", TextCell::Number, "How many have these activities and this outcome"},
        {"Started", TextCell::Number},
        {"Duration", TextCell::Number},
        {"Events", TextCell::Number},
        {.text = "Activities",
         .tip = "From first to last. ×3 is a repeat, and +5 stands for five more events. A mark "
                "shows where the chosen rule is broken."}};
    for (const CheckedRule& checked : rules) {
        const std::string name = checked.result ? checked.name() : checked.rule.name;
        headers.push_back({name, TextCell::MarkOnly | TextCell::Wraps,
                           name + "\nClick to choose this rule, and to list its failures first."});
    }
    return headers;
}

} // namespace

CellTable tableOfCases(const TraceRows& list, bool isGrouped, const EventLog& log,
                       const LogProfile& profile, const ResultPtr& result,
                       const std::vector<CheckedRule>& rules) {
    CellTable table{casesHeaders(isGrouped, rules), list.rows.size()};
    table.cellAt = [&list, &log, &profile, &rules, result](int row, int column) -> TextCell {
        const auto [trace, groupSize] = list.rows[row];
        const CaseTimes times = profile.times.empty() ? CaseTimes() : profile.times[trace];
        switch (column) {
        case CasesColumn::Id:
            return {std::string(log.traceId(trace)), TextCell::KeepsEnd};
        case CasesColumn::Verdict:
            return result ? caseOutcomeCell(result, trace, TextCell::Plain) : TextCell();
        case CasesColumn::GroupSize:
            return cellOfCount(groupSize);
        case CasesColumn::Start:
            return {times.empty() ? "" : readableDay(*log.column(Role::Time), times.first),
                    TextCell::Number};
        case CasesColumn::Duration:
            return {times.empty() ? "" : durationText(std::round(times.seconds())),
                    TextCell::Number};
        case CasesColumn::Length:
            return cellOfCount(log.eventsOf(trace).size(), TextCell::Plain);
        case CasesColumn::Steps:
            return cellOfSteps(log, trace);
        default:
            return caseOutcomeCell(rules[column - CasesColumn::FirstRule].result, trace,
                                   TextCell::MarkOnly);
        }
    };
    const bool isMatrix = !rules.empty();
    const bool showsTimes = !profile.times.empty() && !isGrouped && !isMatrix;
    table.hideIf(!result || isMatrix, CasesColumn::Verdict);
    table.hideIf(!isGrouped, CasesColumn::GroupSize);
    table.hideIf(!showsTimes, CasesColumn::Start);
    table.hideIf(!showsTimes, CasesColumn::Duration);
    table.hideIf(showsTimes || isMatrix, CasesColumn::Length);
    table.hideIf(isMatrix, CasesColumn::Steps);
    return table;
}

RowOrder orderOfCasesColumn(int column) {
    return caseOrders[column];
}

int sortColumnOf(const TraceQuery& query) {
    const auto found = std::ranges::find(caseOrders, query.order);
    return found == caseOrders.end() ? -1 : static_cast<int>(found - caseOrders.begin());
}

TextCell cellOfSteps(const EventLog& log, std::size_t trace) {
    const std::string names = activitiesOf(log, trace);
    return {names, TextCell::Plain, names};
}

} // namespace dltl::core
