// Instants as people write them. An instant is seconds since 1970 UTC, and a time with no offset is
// read as if it had 0. Qt's parsers are not used: they are slow, and keep only milliseconds.
#pragma once

#include "calendar/moment.h"

#include <optional>
#include <string>
#include <string_view>

namespace dltl::core {

/// The ways to read one text. A date that starts with its year or names its month is `certain`;
/// `01/02/2024` has the other two readings, and `13/02/2024` one of them.
struct DateReadings {
    std::optional<double> certain;
    std::optional<double> dayFirst;
    std::optional<double> monthFirst;
    Offset offset = noOffset;
    bool hasTime = false;
    bool hasShortYear = false;

    /// For one of the readings.
    std::optional<Moment> moment(std::optional<double> instant) const {
        return instant ? std::optional(Moment{*instant, offset}) : std::nullopt;
    }
};

/// ISO 8601, and dates with slashes, dots, hyphens or English month names, each with an optional
/// time and zone.
DateReadings readDate(std::string_view text);

/// `2024-01-31T09:30:00.250+01:00`, without the offset if it has none; nothing outside the years 1
/// to 9999.
std::optional<std::string> formatDate(Moment moment);
/// In UTC.
std::optional<std::string> formatDate(double instant);

/// From 0, for `Monday` or `mon`.
std::optional<int> readWeekday(std::string_view name);
std::string_view weekdayName(std::size_t day);

} // namespace dltl::core
