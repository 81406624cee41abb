#include "report/chart.h"

#include "base/text.h"
#include "insight/counts_text.h"

namespace dltl::core {
namespace {

ChartMark markOf(const Result& result) {
    return {.label = result.label,
            .tally = result.tally(),
            .problem = result.fault              ? result.fault->message
                       : result.warnings.empty() ? ""
                                                 : result.warnings[0].message,
            .expansion = result.index};
}

/// A misspelt activity can make a rule look perfect, so a warning must show in the picture itself.
std::string flagged(const ChartMark& mark, const std::string& label) {
    return mark.problem.empty() ? label : "⚠ " + label;
}

} // namespace

Tally Chart::total() const {
    Tally all;
    for (const ChartMark& mark : marks)
        all.add(mark.tally);
    return all;
}

void addRuleBars(Chart& chart, std::size_t rule, const std::string& name,
                 const RuleResults* result) {
    if (result == nullptr)
        return chart.marks.push_back({.label = name, .rule = rule});
    for (const ResultPtr& each : result->all) {
        ChartMark& mark = chart.marks.emplace_back(markOf(*each));
        mark.label = flagged(mark, mark.label.empty() ? name : concat(name, " (", mark.label, ')'));
        mark.rule = rule;
    }
}

Chart chartOfMacros(const RuleResults& result) {
    const std::vector<Macro>& axes = result.axes;
    Chart chart;
    for (std::size_t i = 0; i < result.all.size(); ++i) {
        ChartMark& mark = chart.marks.emplace_back(markOf(*result.all[i]));
        if (axes.size() == 1)
            mark.label = flagged(mark, axes[0].values[i]);
    }
    if (axes.size() == 1) {
        chart.form = axes[0].kind == MacroKind::Range ? ChartForm::Line : ChartForm::Bars;
        chart.note = concat("The pass rate for each value of ", axes[0].name, '.');
    } else if (axes.size() == 2) {
        chart.form = ChartForm::HeatMap;
        chart.rowLabels = axes[0].values;
        chart.columnLabels = axes[1].values;
        chart.note = concat("Rows are the values of ", axes[0].name, ", and columns those of ",
                            axes[1].name, '.');
    }
    if (const std::string problems = problemsOf(result); !problems.empty())
        chart.note = concat(problems, ' ', chart.note);
    return chart;
}

Chart chartOfGroups(Breakdown breakdown, ChartForm form) {
    Chart chart{.form = form, .note = std::move(breakdown.note)};
    for (TraceGroup& group : breakdown.groups)
        chart.marks.push_back({.label = std::move(group.label),
                               .tally = group.tally,
                               .traces = std::move(group.traces)});
    return chart;
}

std::string describe(const ChartMark& mark) {
    const std::string problem = mark.problem.empty() ? "" : '\n' + mark.problem;
    const Tally& tally = mark.tally;
    if (tally.total() == 0)
        return concat(mark.label, mark.traces ? ": no traces" : ": no result", problem);
    return concat(mark.label, ": ", passRateText(tally), "; ", tallyText(tally), problem);
}

} // namespace dltl::core
