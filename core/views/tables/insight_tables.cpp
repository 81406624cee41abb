#include "views/tables/insight_tables.h"

#include "base/text.h"
#include "insight/counts_text.h"
#include "log/display.h"

namespace dltl::core {
namespace {

CellTable rowsOrNothing(TextCells headers, std::vector<TextCells> rows) {
    return rows.empty() ? CellTable() : tableOfRows(std::move(headers), std::move(rows));
}

TextCell linkToShare(std::size_t part, std::size_t whole) {
    return {.text = percentText(part, whole),
            .style = TextCell::Number | TextCell::Link,
            .tip = grouped(part) + " of " + counted(whole, "case"),
            .value = Proportion{part, whole}.share()};
}

} // namespace

CellTable tableOfCauses(const Causes& causes) {
    TextCells headers = {{"Cases"},
                         {"Fail", TextCell::Number, "The group's failure rate"},
                         {"Share", TextCell::Number,
                          "Of all " + counted(causes.failing.part, "case") + " that failed"}};
    if (causes.hasAmounts())
        headers.push_back({"Amount", TextCell::Number, "At stake in the group's failures"});
    headers.resize(headers.size() + 2);
    std::vector<TextCells> rows;
    for (const CauseGroup& group : causes.groups) {
        TextCells row = {{group.label},
                         linkToShare(group.failing.part, group.failing.whole),
                         linkToShare(group.failing.part, causes.failing.part)};
        if (causes.hasAmounts())
            row.push_back({.text = moneyText(group.amount),
                           .style = TextCell::Number,
                           .value = group.amount.empty() ? 0 : group.amount.begin()->second});
        row.push_back({"Filter", TextCell::Link, "Look at only these cases, on every page"});
        row.push_back({"Except", TextCell::Link, "Leave these cases out of this rule"});
        rows.push_back(std::move(row));
    }
    return rowsOrNothing(std::move(headers), std::move(rows));
}

CellTable tableOfSimilarRules(const SimilarRules& similar) {
    std::vector<TextCells> rows;
    for (const SimilarRule& rule : similar.rules) {
        TextCells row = {{.text = pointsText(rule.points),
                          .style = TextCell::Number | TextCell::Bold,
                          .value = rule.points},
                         {rule.change, TextCell::Code},
                         cellOfPassRate(rule.tally)};
        for (const Outcome outcome : allOutcomes)
            row.push_back(cellOfCount(rule.tally.of(outcome), TextCell::Plain));
        row.push_back({rule.formula, TextCell::Code | TextCell::Muted});
        rows.push_back(std::move(row));
    }
    return rowsOrNothing({{"Points", TextCell::Number, "How far the pass rate moves"},
                          {"Change"},
                          {"Pass rate", TextCell::Number, "Of those that passed or failed"},
                          {"Passed", TextCell::Number},
                          {"N/A", TextCell::Number, "Not applicable"},
                          {"Pending", TextCell::Number},
                          {"Unknown", TextCell::Number},
                          {"Failed", TextCell::Number},
                          {"Formula"}},
                         std::move(rows));
}

CellTable tableOfFailureRates(const Breakdown& byValue) {
    double worst = 0;
    for (const TraceGroup& group : byValue.groups)
        worst = std::max(worst, 1 - group.tally.passRate().value_or(1));
    std::vector<TextCells> rows;
    for (const TraceGroup& group : byValue.groups) {
        const std::size_t failed = group.tally.of(Outcome::Failed);
        TextCell rate = cellOfShare(failed, group.tally.decided(), Truth::False);
        rate.bar = failed == 0 ? 0 : *rate.bar / worst;
        rows.push_back(
            {{group.label}, rate, cellOfCount(failed), cellOfCount(group.tally.decided())});
    }
    return rowsOrNothing({{"Value", TextCell::Plain, byValue.note},
                          {"Failure rate", TextCell::Number},
                          {"Failed", TextCell::Number},
                          {"Of", TextCell::Number, "Those that passed or failed. " + byValue.note}},
                         std::move(rows));
}

CellTable tableOfSuggestions(const std::vector<Suggestion>& suggestions) {
    std::vector<TextCells> rows;
    for (const Suggestion& suggestion : suggestions) {
        const Tally tally = suggestion.result->tally();
        rows.push_back({{suggestion.sentence(), TextCell::Plain, tallyText(tally)},
                        cellOfCount(tally.of(Outcome::Passed)),
                        cellOfCount(tally.of(Outcome::Failed)),
                        {"Add", TextCell::Link, "Make it one of your rules"},
                        {"Dismiss", TextCell::Link, "Do not suggest it again in this workspace"}});
    }
    return rowsOrNothing({{"The log nearly always obeys"},
                          {"Passed", TextCell::Number},
                          {"Exceptions", TextCell::Number},
                          {""},
                          {""}},
                         std::move(rows));
}

} // namespace dltl::core
