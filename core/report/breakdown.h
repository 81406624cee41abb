// Traces, or a rule's triggers, split into groups with their outcomes counted: the data of a chart.
#pragma once

#include "findings/finding.h"
#include "report/bands.h"

namespace dltl::core {

struct TraceGroup {
    std::string label;
    std::vector<std::uint32_t> traces; ///< One is there again for each further trigger.
    Tally tally;
    std::vector<EventIndex>
        findings; ///< The event of each of its findings, where triggers are counted.
};

struct Breakdown {
    std::vector<TraceGroup> groups;
    std::string note;        ///< How to read the groups, and what they leave out.
    std::string_view period; ///< If the groups are periods: "week".
};

inline constexpr std::size_t mostGroups = 500;

/// Ten bands of the share of a trace's events at which the formula is true, and then 100%.
Breakdown byShare(const Outcomes& outcomes);

/// By the period in which a trace starts. There are no groups if the log has no times.
Breakdown overTime(const Outcomes& outcomes, const Job& job);

enum class ValueOrder : std::uint8_t {
    Commonest,
    Worst, ///< By a lower bound on the failure rate, so that 1 of 1 is not on top.
};

/// By the value at each trigger, as `Attribution` finds it. Dates fall into periods, and many
/// numbers into bands. Of other values the first `mostGroups` are kept, and the rest share a group.
Breakdown byAttribute(const RuleFindings& rule, const Column& column, const Job& job,
                      ValueOrder order = ValueOrder::Commonest,
                      PeriodLength length = PeriodLength::Fitting);

/// One bit for each trace of the log.
BitVector tracesIn(const std::vector<std::uint32_t>& traces, const EventLog& log);

/// The person first, and the activity last.
std::vector<const Column*> attributesToGroupBy(const EventLog& log);

} // namespace dltl::core
