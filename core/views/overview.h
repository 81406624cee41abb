// What is in a log, and what is odd about it.
#pragma once

#include "report/log_profile.h"
#include "views/distribution.h"

namespace dltl::core {

struct Oddity {
    /// What it leads to.
    enum class Lead : std::uint8_t { Cases, Import, Closing, Hours, Amount };

    std::string text;
    Lead lead = Lead::Cases;
    std::vector<std::uint32_t> traces;
    std::string label; ///< Of those; it follows "the cases".
    std::vector<std::string>
        names; ///< The closing activities, working hours or column of amounts that it proposes.
};

struct LogOverview {
    std::size_t caseCount = 0;
    std::size_t eventCount = 0;
    std::size_t activityCount = 0;
    std::size_t variantCount = 0;
    // As "3 Jan 2025", without far-off dates; empty if there are none.
    std::string firstDay;
    std::string lastDay;
    std::optional<double> medianSeconds;
    Breakdown starts;
    Distribution durations;
    TimeUnit durationUnit = TimeUnit::Days;
    std::vector<TraceGroup> paths; ///< The commonest variants.
    std::vector<Oddity> oddities;
};

/// `cases` has a bit for each trace.
LogOverview overviewOf(const EventLog& log, const LogProfile& profile, const BitVector& cases,
                       const Job& job);

/// In oddities.cpp. `starts` has the time on the clock of each trace's first date, or NaN.
std::vector<Oddity> odditiesOf(const EventLog& log, const LogProfile& profile,
                               const BitVector& cases, const std::vector<double>& starts);

} // namespace dltl::core
