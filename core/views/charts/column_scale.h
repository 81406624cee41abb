// How high the columns of a chart are, and where its marks and ticks go.
#pragma once

#include "views/distribution.h"

namespace dltl::core {

enum class ColumnHeight : std::uint8_t { Count, CountByOutcome, FailureRate };

/// A rate is in percent.
double columnHeightOf(const TraceGroup& bar, ColumnHeight height);
/// A round number that no column passes, and whose half is round too.
double columnsTopOf(const Breakdown& bars, ColumnHeight height);
/// "May: 12 cases"
std::string columnText(const TraceGroup& bar, ColumnHeight height);

/// The bar that has the most of this outcome; nothing if none has it.
std::optional<int> barWithMost(Outcome outcome, const Breakdown& bars);

/// Round numbers from the start of the axis, at least so many bars apart. They go on past its end.
std::vector<double> numberTicksOf(const Distribution& data, double barsApart);

} // namespace dltl::core
