// What a chart of satisfaction shows, whoever draws it.
#pragma once

#include "analysis/result.h"
#include "report/breakdown.h"

namespace dltl::core {

enum class ChartForm { Bars, Line, Histogram, HeatMap };

struct ChartMark {
    std::string label;
    Tally tally;         ///< Of no traces, if there is no result.
    std::string problem; ///< The first error or warning.

    // What it stands for: one formula of a rule, or some traces under the current formula.
    std::optional<std::size_t> rule;
    std::size_t expansion = 0;
    std::optional<std::vector<std::uint32_t>> traces;
};

struct Chart {
    ChartForm form = ChartForm::Bars;
    std::string title;
    std::string note;
    std::vector<ChartMark> marks;       ///< Those of a heat map go row by row.
    std::vector<std::string> rowLabels; ///< Of a heat map.
    std::vector<std::string> columnLabels;

    Tally total() const; ///< Of all marks.
};

/// Adds a bar for each formula of the rule. Its result is null if it has not been checked.
void addRuleBars(Chart& chart, std::size_t rule, const std::string& name,
                 const RuleResults* result);

/// A line over one range macro, a heat map over two macros, or else bars.
Chart chartOfMacros(const RuleResults& result);

Chart chartOfGroups(Breakdown breakdown, ChartForm form);

/// "Tools Ltd: 75%; 3 passed, 1 failed"
std::string describe(const ChartMark& mark);

} // namespace dltl::core
