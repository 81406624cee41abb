// The traces in scope, split into groups, each with its verdicts counted: the data of a chart.
#pragma once

#include "analysis/outcomes.h"
#include "base/job.h"

namespace dltl::core {

struct TraceGroup {
    std::string label;
    std::vector<std::uint32_t> traces;
    Tally tally;
};

struct Breakdown {
    std::vector<TraceGroup> groups;
    std::string note; ///< How to read the groups, and what they leave out.
};

inline constexpr std::size_t mostGroups = 500;

/// Ten bands of the share of a trace's events at which the formula is true, and then 100%.
Breakdown byShare(const Outcomes& outcomes);

/// A trace is in the group of each value that its events have. Dates fall into periods, and many
/// numbers into bands. Of other values, the `mostGroups` commonest are kept.
Breakdown byAttribute(const Outcomes& outcomes, const Column& column, const Job& job);

/// By the period in which a trace starts. There are no groups if the log has no times.
Breakdown overTime(const Outcomes& outcomes, const Job& job);

} // namespace dltl::core
