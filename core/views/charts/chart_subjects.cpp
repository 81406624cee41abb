#include "views/charts/chart_subjects.h"

#include "base/text.h"
#include "findings/listing.h"
#include "insight/counts_text.h"
#include "report/messages.h"
#include "views/bar_scales.h"

namespace dltl::core {

Chart chartOfRules(const std::vector<Rule>& rules, const std::vector<RuleResultsPtr>& results,
                   std::string_view logPath) {
    Chart chart{.title = "The rules on " + shownNameOf(logPath),
                .note = "The outcomes of each rule, and its pass rate."};
    for (std::size_t rule = 0; rule < rules.size(); ++rule)
        addRuleBars(chart, rule, rules[rule].name, results[rule].get());
    return chart;
}

std::string ChartGrouping::whyNot(const EventLog& log) const {
    if (subject == ChartSubject::Time && log.column(Role::Time) == nullptr)
        return "This log has no times.";
    if (subject == ChartSubject::Attribute &&
        std::ranges::none_of(log.columns(), [&](auto& column) { return &column == attribute; }))
        return "Choose an attribute.";
    return {};
}

Chart ChartGrouping::chartOf(const ResultPtr& result, Evaluator& evaluator, Job& job) const {
    Chart chart;
    if (subject == ChartSubject::Attribute) {
        RuleFindings rule{{{}, result}};
        listFindings(rule, evaluator, job);
        chart = chartOfGroups(byAttribute(rule, *attribute, job), ChartForm::Bars);
    } else if (subject == ChartSubject::Time) {
        chart = chartOfGroups(overTime(*result->outcomes, job), ChartForm::Line);
    } else {
        chart = chartOfGroups(byShare(*result->outcomes), ChartForm::Histogram);
    }
    if (!result->warnings.empty())
        chart.note = "⚠ The formula has a warning. " + chart.note;
    return chart;
}

std::string ChartGrouping::subsetLabelOf(const ChartMark& mark) const {
    return (subject == ChartSubject::Attribute ? concat("with ", attribute->name, ": ")
            : subject == ChartSubject::Time    ? "that start in "
                                               : "whose share of true events is ") +
           mark.label;
}

std::string rateLabelOf(const ChartMark& mark) {
    return mark.tally.decided() == 0 ? "–" : passRateText(mark.tally);
}

std::string barLabelOf(const ChartMark& mark) {
    if (mark.tally.total() == 0)
        return "no result";
    return passRateText(mark.tally) +
           (mark.tally.decided() == 0 ? "" : " of " + grouped(mark.tally.decided()));
}

std::vector<std::pair<Outcome, std::string>> legendOfChart(const Chart& chart) {
    std::vector<std::pair<Outcome, std::string>> legend;
    for (const Outcome verdict : outcomesShown(chart.total()))
        if (chart.form != ChartForm::Line)
            legend.emplace_back(verdict, nameOf(verdict));
        else if (verdict != Outcome::Failed)
            legend.emplace_back(verdict, verdict == Outcome::Passed
                                             ? "pass rate"
                                             : concat("share ", nameOf(verdict)));
    return legend;
}

} // namespace dltl::core
