// A length of time as people state it: "30 days", "8 working hours".
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace dltl::core {

enum class TimeUnit : std::uint8_t {
    // Elapsed time.
    Seconds,
    Minutes,
    Hours,
    // Time within the working hours.
    WorkingMinutes,
    WorkingHours,
    // These go by local dates.
    Days,
    WorkingDays,
    Weeks,
    Months,
    Years,
};

struct TimeSpan {
    double count = 0;
    TimeUnit unit = TimeUnit::Seconds;

    bool isElapsed() const { return unit <= TimeUnit::Hours; }
    bool goesByDates() const { return unit >= TimeUnit::Days; }
    /// Of one that does not go by dates.
    double seconds() const;
    /// Why it cannot be used; empty if it can.
    std::string fault() const;

    bool operator==(const TimeSpan&) const = default;
};

/// In the plural: "working days".
std::string_view nameOf(TimeUnit unit);
/// For the plural or the singular.
std::optional<TimeUnit> timeUnitNamed(std::string_view name);
/// "1 day", "1.5 hours"
std::string spanText(TimeSpan span);

} // namespace dltl::core
