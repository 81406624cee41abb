#include "views/charts/column_scale.h"

#include "base/text.h"
#include "insight/counts_text.h"

#include <cmath>

namespace dltl::core {

double columnHeightOf(const TraceGroup& bar, ColumnHeight height) {
    return height == ColumnHeight::FailureRate ? 100 * (1 - bar.tally.passRate().value_or(1))
                                               : static_cast<double>(bar.tally.total());
}

double columnsTopOf(const Breakdown& bars, ColumnHeight height) {
    double highest = 0;
    for (const TraceGroup& bar : bars.groups)
        highest = std::max(highest, columnHeightOf(bar, height));
    const double step =
        roundStepFor(std::max(highest / 10, height == ColumnHeight::FailureRate ? 0.01 : 1));
    return std::max(1.0, std::ceil(highest / step / 2)) * step * 2;
}

std::string columnText(const TraceGroup& bar, ColumnHeight height) {
    return bar.label + ": " +
           (height == ColumnHeight::Count ? counted(bar.tally.total(), "case")
                                          : tallyText(bar.tally));
}

std::optional<int> barWithMost(Outcome outcome, const Breakdown& bars) {
    const auto most = std::ranges::max_element(
        bars.groups, {}, [&](const TraceGroup& it) { return it.tally.of(outcome); });
    if (most == bars.groups.end() || most->tally.of(outcome) == 0)
        return std::nullopt;
    return static_cast<int>(most - bars.groups.begin());
}

std::vector<double> numberTicksOf(const Distribution& data, double barsApart) {
    constexpr int mostTicks = 100;
    const double step = roundStepFor(data.width * std::max(1.0, barsApart));
    std::vector<double> ticks;
    for (int tick = 0; tick < mostTicks; ++tick)
        if (const double value = (std::ceil(data.start / step) + tick) * step;
            value + data.tickShift >= data.start)
            ticks.push_back(value);
    return ticks;
}

} // namespace dltl::core
