// How unlikely counts would be if chance had made them. A *surprise* is minus the natural logarithm
// of a bound on that probability.
#pragma once

#include <cstddef>

namespace dltl::core {

/// Of so many cases, so many have some property.
struct Proportion {
    std::size_t part = 0;
    std::size_t whole = 0;

    void add(bool hasIt) {
        part += hasIt ? 1 : 0;
        ++whole;
    }
    std::size_t rest() const { return whole - part; }
    /// 0 if there are none.
    double share() const {
        return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
    }

    Proportion operator+(Proportion that) const { return {part + that.part, whole + that.whole}; }
    Proportion operator-(Proportion that) const { return {part - that.part, whole - that.whole}; }
};

// Each of these is 0 unless the first is the greater.

/// If the cases had the property with this probability on average (Hoeffding's bound).
double surpriseOf(Proportion seen, double chance);
/// If both samples had it equally often (half the G statistic).
double surpriseOf(Proportion seen, Proportion others);
/// For a count of rare coincidences (Poisson).
double surpriseOfCount(double count, double expected);

/// What a surprise must reach, for chance to pass any of so many tests with at most this risk.
double surpriseNeeded(std::size_t tests, double risk);

} // namespace dltl::core
