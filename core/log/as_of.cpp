// The time up to which a log is complete. A few mistyped dates must not move it.
#include "log/event_log.h"

#include <algorithm>
#include <cmath>

namespace dltl::core {
namespace {

/// Stragglers come after a gap of over 30 days, and are at most a thousandth of all events.
std::optional<double> latestButStragglers(const Column& time, std::size_t eventCount) {
    constexpr double longestGap = 30 * secondsPerDay;
    std::vector<double> times;
    times.reserve(eventCount);
    for (EventIndex event = 0; event < eventCount; ++event)
        if (const Value value = time.at(event); value.isNumber() && std::isfinite(value.real()))
            times.push_back(value.real());
    if (times.empty())
        return std::nullopt;
    const std::size_t mostStragglers = time.holdsDates() ? eventCount / 1'000 : 0;
    const auto first =
        times.end() - static_cast<std::ptrdiff_t>(std::min(mostStragglers + 1, times.size()));
    std::nth_element(times.begin(), first, times.end());
    std::sort(first, times.end());
    const auto beforeGap = std::adjacent_find(
        first, times.end(), [](double a, double b) { return b - a > longestGap; });
    return beforeGap == times.end() ? times.back() : *beforeGap;
}

} // namespace

std::optional<double> EventLog::asOf() const {
    if (origin_.asOf)
        return origin_.asOf;
    const std::lock_guard lock(mutex_);
    if (const Column* time = column(Role::Time); !asOf_)
        asOf_ =
            time != nullptr ? latestButStragglers(*time, eventCount()) : std::optional<double>();
    return *asOf_;
}

} // namespace dltl::core
