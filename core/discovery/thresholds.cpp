#include "discovery/thresholds.h"

#include "base/number_text.h"
#include "log/display.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace dltl::core {
namespace {

constexpr int mostDecimals = 9;

/// The roundest first: one or two digits at each magnitude, and then even steps across the range.
std::vector<double> roundNumbersOver(double low, double high) {
    constexpr int magnitudes = 5;
    constexpr double steps = 16;
    std::vector<double> numbers = {0};
    const double top = std::floor(std::log10(std::max({-low, high, 1e-6})));
    for (const double digits : {1.0, 5.0, 2.0, 2.5, 3.0, 4.0, 6.0, 8.0, 1.5, 7.5, 7.0, 9.0})
        for (int down = 0; down < magnitudes; ++down)
            for (const double sign : {1.0, -1.0})
                numbers.push_back(sign * digits * std::pow(10.0, top - down));
    if (const double rough = (high - low) / steps; rough > 0 && std::isfinite(rough)) {
        const double unit = std::pow(10.0, std::floor(std::log10(rough)));
        const double step = unit * (rough >= 5 * unit ? 5 : rough >= 2.5 * unit ? 2 : 1);
        for (int i = 0; i * step <= high - low; ++i)
            numbers.push_back((std::ceil(low / step) + i) * step);
    }
    return numbers;
}

} // namespace

std::string Threshold::text(bool isAbove) const {
    return (isAbove ? (isReachedAtIt ? ">= " : "> ") : (isReachedAtIt ? "< " : "<= ")) +
           numberText(number);
}

std::vector<Threshold> roundThresholds(std::vector<double> values) {
    std::erase_if(values, [](double it) { return !std::isfinite(it); });
    if (values.empty())
        return {};
    std::ranges::sort(values);
    const std::size_t outliers = values.size() / 200;
    std::map<std::ptrdiff_t, Threshold> byValuesBelow;
    for (const double rough :
         roundNumbersOver(values[outliers], values[values.size() - 1 - outliers])) {
        const double number = roundToDecimals(rough, mostDecimals) + 0.0; // Never -0.
        const auto equal = std::ranges::equal_range(values, number);
        byValuesBelow.emplace(equal.end() - values.begin(), Threshold{number, false});
        byValuesBelow.emplace(equal.begin() - values.begin(), Threshold{number, true});
    }
    std::vector<Threshold> thresholds;
    for (const auto& [below, threshold] : byValuesBelow)
        if (below > 0 && below < std::ssize(values))
            thresholds.push_back(threshold);
    return thresholds;
}

std::size_t thresholdsPassed(std::span<const Threshold> thresholds, double value) {
    return std::ranges::partition_point(thresholds,
                                        [=](Threshold it) { return it.isPassedBy(value); }) -
           thresholds.begin();
}

} // namespace dltl::core
