#include "views/tables/rule_cells.h"

#include "base/text.h"
#include "insight/counts_text.h"
#include "report/messages.h"
#include "views/finding_words.h"

namespace dltl::core {
namespace {

struct OutcomeColumn {
    enum : std::uint8_t { Name, Bar, Rate, Failed, Unknown, Pending, Change, New };
};

Outcome outcomeInColumn(int column) {
    return std::array{Outcome::Failed, Outcome::Unknown,
                      Outcome::Pending}[column - OutcomeColumn::Failed];
}

std::string rangeOfPassRates(const RuleResults& results) {
    return passRateText(results.worst) +
           (results.best.decided() == 0 ? "" : " to " + passRateText(results.best));
}

} // namespace

TextCell ruleListCell(const Rule& rule, const RuleResults* results,
                      std::optional<std::size_t> formula, std::string_view whyUnchecked) {
    const Result* own = results != nullptr && (formula || results->all.size() == 1)
                            ? results->all[formula.value_or(0)].get()
                            : nullptr;
    TextCell cell{own != nullptr && formula ? own->label : rule.name};
    cell.tip = cell.text + '\n';
    if (!rule.description.empty() && rule.description != rule.name)
        cell.tip += rule.description + '\n';
    cell.tip += rule.text;
    if (own != nullptr && own->outcomes) {
        cell.share = own->tally();
        cell.tip += '\n' + tallyText(*cell.share);
    }
    if (results == nullptr) {
        cell.aside = whyUnchecked;
    } else if (own != nullptr ? own->awaitsPython() : results->awaitsPython) {
        cell.aside = "not checked: needs Python";
    } else if (own == nullptr) {
        const std::size_t faults = results->faultCount;
        cell.icon = faults > 0 ? "error" : results->warnedCount > 0 ? "warning" : "";
        cell.aside =
            counted(results->all.size(), "formula") + ", " +
            (faults > 0 ? grouped(faults) + " with no result" : rangeOfPassRates(*results));
    } else if (const Diagnostic* problem = firstProblemOf(*own)) {
        cell.icon = iconNameOf(problem->severity);
        cell.aside = asSentence(*problem);
        cell.tip += '\n' + cell.aside;
    }
    if (cell.share)
        cell.aside = tallyText(*cell.share);
    return cell;
}

Outcome outcomeToCount(const Tally& tally) {
    for (const Outcome outcome :
         {Outcome::Failed, Outcome::Unknown, Outcome::Pending, Outcome::Passed})
        if (tally.of(outcome) > 0)
            return outcome;
    return Outcome::NotApplicable;
}

TextCells ruleOutcomeHeaders(bool showsChange) {
    TextCells headers = {{"Rule"},
                         {"Cases"},
                         {"Pass rate", TextCell::Number, "Of the cases that passed or failed"},
                         {"Failed", TextCell::Number, "Cases that break it"},
                         {"Unknown", TextCell::Number, "Cases that are unknown"},
                         {"Pending", TextCell::Number, "Cases that are pending"},
                         {"Change", TextCell::Number, "In the failed cases, since the last export"},
                         {"New", TextCell::Number, "Findings that the last export did not have"}};
    if (!showsChange)
        headers.resize(OutcomeColumn::Change);
    return headers;
}

TextCell ruleOutcomeCell(const Rule& rule, const ResultPtr& result, int column, bool isChecking) {
    if (column == OutcomeColumn::Name) {
        const Diagnostic* problem = result ? firstProblemOf(*result) : nullptr;
        const std::string name = result ? CheckedRule{rule, result}.name() : rule.name;
        return {name, TextCell::Plain,
                name + '\n' + rule.text + (problem != nullptr ? '\n' + asSentence(*problem) : ""),
                problem != nullptr ? iconNameOf(problem->severity) : ""};
    }
    if (!result || !result->outcomes)
        return {column != OutcomeColumn::Bar ? ""
                : result                     ? "no result"
                : isChecking                 ? "checking…"
                                             : "not checked",
                TextCell::Muted};
    const Tally tally = result->tally();
    if (column == OutcomeColumn::Bar)
        return {.tip = tallyText(tally), .share = tally, .value = tally.passRate().value_or(2)};
    return column == OutcomeColumn::Rate ? cellOfPassRate(tally)
                                         : cellOfCount(tally.of(outcomeInColumn(column)));
}

TextCell ruleChangeCell(const Rule& rule, const ResultPtr& result, int column, const Register& all,
                        const RegisterSummary& summary) {
    for (std::size_t i = 0; result && result->outcomes && i < summary.ofRules.size(); ++i) {
        const RuleFindings& listed = all.rules()[i];
        if (listed.rule.id != rule.id || listed.result->index != result->index)
            continue;
        if (column == OutcomeColumn::New)
            return cellOfCount(summary.ofRules[i].newOnes);
        const auto [text, detail, difference] = failureChangeOf(listed, all);
        return {.text = text, .style = TextCell::Number, .tip = detail, .value = difference};
    }
    return {};
}

std::optional<FindingView> viewOfOutcomeColumn(int column) {
    if (column < OutcomeColumn::Failed)
        return std::nullopt;
    return column >= OutcomeColumn::Change ? FindingView::New : viewOf(outcomeInColumn(column));
}

} // namespace dltl::core
