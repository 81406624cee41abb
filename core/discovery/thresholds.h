// The round numbers at which people would cut a range of values.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace dltl::core {

struct Threshold {
    double number = 0;
    bool isReachedAtIt = false; ///< `>=`, and not `>`.

    bool isPassedBy(double value) const {
        return value > number || (isReachedAtIt && value == number);
    }
    /// "> 500" or, for the other side, "<= 500".
    std::string text(bool isAbove) const;
};

/// In order. Each has values on both sides; of those that part them alike, the roundest stands for
/// all.
std::vector<Threshold> roundThresholds(std::vector<double> values);

/// How many of those the value passes.
std::size_t thresholdsPassed(std::span<const Threshold> thresholds, double value);

} // namespace dltl::core
