// What a log holds, worked out once for the views that describe, sort and group it.
#pragma once

#include "base/job.h"
#include "log/event_log.h"

namespace dltl::core {

struct AttributeProfile {
    const Column* column = nullptr;
    std::size_t presentCount = 0; ///< The events that have a value.
    std::string range;            ///< The least and the greatest value, or a few of the values.
};

struct ActivityProfile {
    std::string name;
    std::string code; ///< A few letters, which no other activity of the log has.
    std::size_t count = 0;
    std::uint32_t hue =
        0; ///< Below `activityHues`. It goes by the name, so other logs mostly agree.
};

struct CaseTimes {
    Moment first{HUGE_VAL};
    Moment last{-HUGE_VAL};

    bool empty() const { return first.instant > last.instant; }
    double seconds() const { return last.instant - first.instant; }
};

inline constexpr std::uint32_t activityHues = 24;

struct LogProfile {
    std::vector<std::size_t> atomCounts; ///< Of events, by atom.
    std::vector<AttributeProfile> attributes;
    /// By trace. A variant is a sequence of activities.
    std::vector<std::uint32_t> variants;
    std::size_t variantCount = 0;
    /// The traces by id, with `case 2` before `case 10`.
    std::vector<std::uint32_t> naturalOrder;
    std::vector<CaseTimes> times;                   ///< By trace; none if the log has no times.
    double medianSeconds = 0;                       ///< Of a case, roughly.
    std::string asOf;                               ///< As people read it; empty without dates.
    std::size_t longestId = 0;                      ///< The trace that has it.
    std::vector<ActivityProfile> activities;        ///< By their codes in `activityColumn`.
    std::vector<std::uint32_t> commonestActivities; ///< Those that occur.
};

LogProfile profileLog(const EventLog& log, const Job& job);

/// In activity_codes.cpp. It fills in the activities.
void profileActivities(const Column& column, LogProfile& profile);

/// Compares runs of digits as numbers.
bool sortsNaturallyBefore(std::string_view a, std::string_view b);

} // namespace dltl::core
