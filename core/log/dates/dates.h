// Instants as people write them. An instant is seconds since 1970 UTC, and a time with no zone is
// UTC. Qt's parsers are not used: they are slow, and keep only milliseconds.
#pragma once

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
    bool hasZone = false;
    bool hasShortYear = false;
};

/// ISO 8601, and dates with slashes, dots, hyphens or English month names, each with an optional
/// time and zone.
DateReadings readDate(std::string_view text);

/// `2024-01-31T09:30:00.250+00:00`; nothing for an instant outside the years 1 to 9999.
std::optional<std::string> formatDate(double instant);

} // namespace dltl::core
