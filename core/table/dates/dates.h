// Instants as people write them. An instant is seconds since 1970 UTC, and a time with no offset is
// read as if it had 0. Qt's parsers are not used: they are slow, and keep only milliseconds.
#pragma once

#include "calendar/moment.h"

#include <optional>
#include <span>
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
    std::optional<double> yearFirst;     ///< `13.03.24` as a day of 2013.
    std::span<const Offset> zoneChoices; ///< What the zone's name may stand for, if several.

    bool isDate() const { return certain || dayFirst || monthFirst || yearFirst; }

    /// For one of the readings.
    std::optional<Moment> moment(std::optional<double> instant) const {
        return instant ? std::optional(Moment{*instant, offset}) : std::nullopt;
    }
};

/// ISO 8601, and dates with slashes, dots, hyphens or the names of months, each with an optional
/// time and zone.
DateReadings readDate(std::string_view text);
/// It also reads a date whose zone has `zoneChoices`, as if it had no zone.
DateReadings readDateInAnyZone(std::string_view text);

/// `14:30`, `2:30:15 PM`, `14h30` or `14.30.15`, as a time on the first day of 1970.
std::optional<Moment> readTimeOfDay(std::string_view text);

/// `20240313` or `20240313150000`, between 1899 and 2199 or in 9999.
std::optional<double> readCompactDate(double number);

/// `00000000`, `0000-00-00` and the like, which databases write for no date.
bool isZeroDate(std::string_view text);

/// `2024-01-31T09:30:00.250+01:00`, without the offset if it has none; nothing outside the years 1
/// to 9999.
std::optional<std::string> formatDate(Moment moment);
/// In UTC.
std::optional<std::string> formatDate(double instant);

/// From 0, for `Monday` or `mon`.
std::optional<int> readWeekday(std::string_view name);
std::string_view weekdayName(std::size_t day);

} // namespace dltl::core
