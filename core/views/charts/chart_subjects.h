// The charts that a user can choose, and the words that go with their marks.
#pragma once

#include "analysis/evaluator.h"
#include "report/chart.h"

namespace dltl::core {

enum class ChartSubject { Rules, Macros, Attribute, Time, Share };

/// `results` has one for each rule, which is null if that has not been checked.
Chart chartOfRules(const std::vector<Rule>& rules, const std::vector<RuleResultsPtr>& results,
                   std::string_view logPath);

/// One of the subjects that split the traces of one result into groups.
struct ChartGrouping {
    ChartSubject subject = ChartSubject::Share;
    const Column* attribute = nullptr;

    /// Empty if the log can be split so. The attribute may be that of a log that has gone.
    std::string whyNot(const EventLog& log) const;
    /// It has no title. Throws Cancelled, or a Failure.
    Chart chartOf(const ResultPtr& result, Evaluator& evaluator, Job& job) const;
    /// To follow "the traces": "that start in May 2024".
    std::string subsetLabelOf(const ChartMark& mark) const;
};

/// "75%", or a dash.
std::string rateLabelOf(const ChartMark& mark);
/// "75% of 4"
std::string barLabelOf(const ChartMark& mark);
std::vector<std::pair<Outcome, std::string>> legendOfChart(const Chart& chart);

} // namespace dltl::core
