// How outcomes share a bar, and how high a histogram reaches.
#pragma once

#include "report/chart.h"

namespace dltl::core {

/// Passed, failed, and those of the others that some trace has.
std::vector<Outcome> outcomesShown(const Tally& tally);

/// The part of `length` that the outcome gets in a bar: at least `least`, unless it has no trace.
double barLength(const Tally& tally, Outcome outcome, double length, double least);

inline constexpr int scaleSteps = 4;

/// In traces. It leaves room for a count above the tallest bar, and each step is a round number.
double histogramTop(const Chart& chart);

} // namespace dltl::core
