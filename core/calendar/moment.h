// An instant, with the offset of the clock that showed it.
#pragma once

#include <cmath>
#include <cstdint>

namespace dltl::core {

inline constexpr std::int64_t secondsPerDay = 86'400;

/// The seconds by which a clock is ahead of UTC.
using Offset = std::int32_t;
/// For a time that was written without one. It counts as 0.
inline constexpr Offset noOffset = -(1 << 19);

struct Moment {
    double instant = 0; ///< Seconds since 1970 UTC.
    Offset offset = noOffset;

    Offset shift() const { return offset == noOffset ? 0 : offset; }
    /// The local time, as seconds since the local calendar's 1970.
    double clock() const { return instant + shift(); }
    /// The `clock` at the start of the local day.
    double date() const { return std::floor(wholeClock() / secondsPerDay) * secondsPerDay; }
    bool isMidnight() const { return clock() == date(); }
    /// From 0 for Monday, as in Python.
    double weekday() const {
        const double sinceMonday = date() / secondsPerDay + 3; // 1970 began on a Thursday.
        return sinceMonday - 7 * std::floor(sinceMonday / 7);
    }
    double hour() const { return std::floor((wholeClock() - date()) / 3'600); }

private:
    /// Adding to the fraction could round the end of a day up to the next.
    double wholeClock() const { return std::floor(instant) + shift(); }
};

} // namespace dltl::core
