#include "table/dates/dates.h"

#include "table/dates/date_scanner.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <utility>

namespace dltl::core {
namespace {

constexpr std::size_t fullIsoLength = 19;

bool isDateSeparator(char c) {
    return c == '-' || c == '/' || c == '.';
}

bool readYearFirst(DateScanner& scanner) {
    const bool isCompact = scanner.digitCount() == 8;
    scanner.year(4);
    if (isCompact) // With no time, eight digits are more likely a number.
        return scanner.number(scanner.fields.month) && scanner.number(scanner.fields.day) &&
               scanner.peek() == 'T';
    const char separator = scanner.peek();
    return isDateSeparator(separator) && scanner.character(separator) &&
           (scanner.number(scanner.fields.month) || scanner.monthName()) &&
           scanner.character(separator) && scanner.number(scanner.fields.day);
}

/// Sets `isAmbiguous` if the month is a number, which may then be the day.
bool readYearLast(DateScanner& scanner, bool& isAmbiguous) {
    if (scanner.dayName())
        scanner.gap();
    if (scanner.monthName()) {
        scanner.gap();
        if (!scanner.number(scanner.fields.day) || scanner.digitCount() > 0)
            return false;
    } else {
        if (!scanner.number(scanner.fields.day) || scanner.digitCount() > 0)
            return false;
        const char separator = scanner.peek();
        scanner.gap();
        isAmbiguous = !scanner.monthName();
        if (isAmbiguous && !(isDateSeparator(separator) && scanner.number(scanner.fields.month) &&
                             scanner.peek() == separator))
            return false;
    }
    scanner.gap();
    return scanner.year(scanner.digitCount());
}

/// `Wed Mar 13 09:05:00 CET 2024`, as Java and Unix write it.
DateReadings readYearAfterTime(std::string_view text) {
    const std::size_t space = text.rfind(' ');
    if (space == std::string_view::npos || text.size() - space != 5 || !isAsciiDigit(text.back()))
        return {};
    DateScanner scanner(text.substr(0, space));
    DateScanner year(text.substr(space + 1));
    if (!(year.year(4) && scanner.dayName() && scanner.spaces() && scanner.monthName() &&
          scanner.spaces() && scanner.number(scanner.fields.day) && !scanner.atEnd() &&
          scanner.timeToEnd()))
        return {};
    scanner.fields.year = year.fields.year;
    return {.certain = scanner.fields.instant(),
            .offset = scanner.offset(),
            .hasTime = true,
            .zoneChoices = scanner.zoneChoices};
}

DateFields withYearFirst(DateFields fields) {
    const int first = std::exchange(fields.day, fields.year % 100);
    fields.year = first + (first < 69 ? 2000 : 1900);
    return fields;
}

/// `2024-03-13 09:05:00`, with T or a space. Most dates start so, and need no scanning.
bool readFullIso(std::string_view text, DateFields& fields) {
    if (text.size() < fullIsoLength || (text[10] != 'T' && text[10] != ' '))
        return false;
    bool fits = text[4] == '-' && text[7] == '-' && text[13] == ':' && text[16] == ':';
    for (const std::size_t at : {0, 1, 2, 3, 5, 6, 8, 9, 11, 12, 14, 15, 17, 18})
        fits &= isAsciiDigit(text[at]);
    const auto pair = [digits = text.data()](std::size_t at) {
        return 10 * (digits[at] - '0') + digits[at + 1] - '0';
    };
    fields = {100 * pair(0) + pair(2), pair(5), pair(8), pair(11), pair(14), pair(17)};
    return fits;
}

} // namespace

DateReadings readDateInAnyZone(std::string_view text) {
    if (DateFields fields; readFullIso(text, fields)) {
        DateScanner rest(text.substr(fullIsoLength));
        rest.fields = fields;
        if (!rest.atEnd() && !rest.fractionToEnd())
            return {};
        return {.certain = rest.fields.instant(),
                .offset = rest.offset(),
                .hasTime = true,
                .zoneChoices = rest.zoneChoices};
    }
    DateScanner scanner(text);
    bool isAmbiguous = false;
    const std::size_t digits = scanner.digitCount();
    if (!(digits == 4 || digits == 8 ? readYearFirst(scanner) : readYearLast(scanner, isAmbiguous)))
        return digits == 0 ? readYearAfterTime(text) : DateReadings();
    const bool hasTime = !scanner.atEnd();
    if (!scanner.timeToEnd())
        return digits == 0 ? readYearAfterTime(text) : DateReadings();
    DateReadings readings{.offset = scanner.offset(),
                          .hasTime = hasTime,
                          .hasShortYear = scanner.hasShortYear,
                          .zoneChoices = scanner.zoneChoices};
    if (isAmbiguous && scanner.hasShortYear && digits == 2)
        readings.yearFirst = withYearFirst(scanner.fields).instant();
    (isAmbiguous ? readings.dayFirst : readings.certain) = scanner.fields.instant();
    std::swap(scanner.fields.day, scanner.fields.month);
    if (isAmbiguous)
        readings.monthFirst = scanner.fields.instant();
    return readings;
}

DateReadings readDate(std::string_view text) {
    const DateReadings readings = readDateInAnyZone(text);
    return readings.zoneChoices.empty() ? readings : DateReadings();
}

std::optional<Moment> readTimeOfDay(std::string_view text) {
    DateScanner scanner(text);
    // 14.30 and 1430 are more likely numbers.
    if (scanner.digitCount() > 2 ||
        (text.find_first_of(":h") == std::string_view::npos && std::ranges::count(text, '.') < 2) ||
        !scanner.clockToEnd() || !scanner.zoneChoices.empty())
        return std::nullopt;
    const std::optional<double> instant = scanner.fields.instant();
    return instant ? std::optional(Moment{*instant, scanner.offset()}) : std::nullopt;
}

std::optional<double> readCompactDate(double number) {
    if (!(number >= 1e7 && number < 1e14) || number != std::trunc(number))
        return std::nullopt;
    const auto digits = static_cast<std::int64_t>(number < 1e8 ? number * 1e6 : number);
    const auto pair = [&](std::int64_t unit) { return static_cast<int>(digits / unit % 100); };
    const DateFields fields{static_cast<int>(digits / 10'000'000'000),
                            pair(100'000'000),
                            pair(1'000'000),
                            pair(10'000),
                            pair(100),
                            pair(1)};
    return (fields.year >= 1899 && fields.year < 2200) || fields.year == 9999 ? fields.instant()
                                                                              : std::nullopt;
}

bool isZeroDate(std::string_view text) {
    return text.size() >= 8 && text.starts_with("00") &&
           text.find_first_not_of("0-./: T") == std::string_view::npos;
}

std::string_view weekdayName(std::size_t day) {
    return dayNames[day];
}

std::optional<int> readWeekday(std::string_view name) {
    for (std::size_t day = 0; day < dayNames.size(); ++day)
        if (name.size() >= 3 && equalsIgnoringCase(name, dayNames[day].substr(0, name.size())))
            return static_cast<int>(day);
    return std::nullopt;
}

std::optional<std::string> formatDate(double instant) {
    return formatDate(Moment{instant, 0});
}

std::optional<std::string> formatDate(Moment moment) {
    namespace chrono = std::chrono;
    const double instant = moment.instant;
    const int minutes = moment.shift() / 60; // ISO 8601 cannot write the seconds of old zones.
    if (const double clock = instant + 60 * minutes;
        !(clock >= -62'135'596'800 && clock < 253'402'300'800))
        return std::nullopt;
    const auto whole = static_cast<std::int64_t>(std::floor(instant));
    const chrono::sys_seconds time{chrono::seconds(whole) + chrono::minutes(minutes)};
    const chrono::sys_days day = chrono::floor<chrono::days>(time);
    const chrono::year_month_day date(day);
    const auto second = static_cast<int>((time - day).count());

    std::array<char, 40> text{};
    char* end = text.data();
    const auto put = [&](char before, unsigned number, int digits) {
        *end++ = before;
        for (char* digit = (end += digits); digit != end - digits; number /= 10)
            *--digit = static_cast<char>('0' + number % 10);
    };
    const int year = static_cast<int>(date.year());
    put(static_cast<char>('0' + year / 1'000), year % 1'000, 3);
    put('-', static_cast<unsigned>(date.month()), 2);
    put('-', static_cast<unsigned>(date.day()), 2);
    put('T', second / 3'600, 2);
    put(':', second / 60 % 60, 2);
    put(':', second % 60, 2);

    // The fewest digits that read back to the same instant.
    const double fraction = instant - static_cast<double>(whole);
    char* const endOfSeconds = end;
    for (int digits = 3, scale = 1'000;;
         scale *= digits < 6 ? 1'000 : 10, digits += digits < 6 ? 3 : 1) {
        end = endOfSeconds;
        if (fraction != 0)
            put('.', std::min(scale - 1, static_cast<int>(std::lround(fraction * scale))), digits);
        if (moment.offset != noOffset) {
            put(minutes < 0 ? '-' : '+', std::abs(minutes) / 60, 2);
            put(':', std::abs(minutes) % 60, 2);
        }
        if (fraction == 0 || digits == 9 || readDate({text.data(), end}).certain == instant)
            return std::string(text.data(), end);
    }
}

} // namespace dltl::core
