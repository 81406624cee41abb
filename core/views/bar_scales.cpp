#include "views/bar_scales.h"

#include <cmath>

namespace dltl::core {

std::vector<Outcome> outcomesShown(const Tally& tally) {
    std::vector<Outcome> shown(allOutcomes.begin(), allOutcomes.end());
    std::erase_if(shown, [&](Outcome each) {
        return tally.of(each) == 0 && each != Outcome::Passed && each != Outcome::Failed;
    });
    return shown;
}

double barLength(const Tally& tally, Outcome outcome, double length, double least) {
    const auto wanted = [&](Outcome each) {
        return tally.of(each) == 0 ? 0
                                   : std::max(least, length * static_cast<double>(tally.of(each)) /
                                                         static_cast<double>(tally.total()));
    };
    // The largest part gives up what the small ones gain.
    const Outcome largest = std::ranges::max(allOutcomes, {}, wanted);
    if (outcome != largest || tally.total() == 0)
        return wanted(outcome);
    for (const Outcome each : allOutcomes)
        length -= each == largest ? 0 : wanted(each);
    return length;
}

double histogramTop(const Chart& chart) {
    std::size_t most = 1;
    for (const ChartMark& mark : chart.marks)
        most = std::max(most, mark.tally.total());
    const double step = 1.15 * static_cast<double>(most) / scaleSteps;
    const double unit = std::max(1.0, std::pow(10, std::floor(std::log10(step))) / 2);
    return scaleSteps * std::ceil(std::ceil(step / unit) * unit);
}

} // namespace dltl::core
