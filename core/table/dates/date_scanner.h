// Takes the parts of a date off a text, for the free forms and for patterns alike.
#pragma once

#include "base/number_text.h"
#include "base/text.h"
#include "table/dates/date_words.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <optional>

namespace dltl::core {

inline constexpr std::array<std::string_view, 7> dayNames = {
    "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"};

struct DateFields {
    int year = 1970;
    int month = 1;
    int day = 1;
    int hour = 0;
    int minute = 0;
    int second = 0;
    int nanosecond = 0;
    int offset = 0; ///< Of the zone, in seconds.

    std::optional<double> instant() const {
        namespace chrono = std::chrono;
        const chrono::year_month_day date{chrono::year(year), chrono::month(month),
                                          chrono::day(day)};
        const bool isEndOfDay = hour == 24 && minute == 0 && second == 0;
        if (month > 12 || day > 31 || !date.ok() || (hour > 23 && !isEndOfDay) || minute > 59 ||
            second > 60)
            return std::nullopt;
        const std::int64_t whole =
            chrono::sys_days(date).time_since_epoch().count() * secondsPerDay + hour * 3'600 +
            minute * 60 + second - offset;
        if (nanosecond == 0)
            return static_cast<double>(whole);
        // One division gives the double nearest to the decimal, as a literal in a formula has it.
        const std::int64_t microseconds = whole * 1'000'000 + nanosecond / 1'000;
        return static_cast<double>(microseconds) / 1e6 + (nanosecond % 1'000) / 1e9;
    }
};

/// Each method takes something off the front of the text, and says whether it was there.
class DateScanner {
public:
    explicit DateScanner(std::string_view text) : rest_(text) {}

    DateFields fields;
    bool hasZone = false;
    bool hasShortYear = false;
    std::span<const Offset> zoneChoices; ///< If the zone's name stands for several.

    Offset offset() const { return hasZone ? fields.offset : noOffset; }
    bool atEnd() const { return rest_.empty(); }
    char peek() const { return rest_.empty() ? '\0' : rest_[0]; }
    std::size_t digitCount() const { return leadingDigits(rest_); }

    bool character(char wanted) { return !atEnd() && peek() == wanted && skip(1); }
    bool word(std::string_view wanted) {
        return equalsIgnoringCase(rest_.substr(0, wanted.size()), wanted) && skip(wanted.size());
    }

    bool spaces() {
        const std::size_t before = rest_.size();
        if (peek() == ' ' || static_cast<signed char>(peek()) < 0)
            rest_ = trimmedLeft(rest_);
        return rest_.size() < before;
    }

    bool number(int& value, std::size_t fewest = 1, std::size_t most = 2) {
        std::size_t count = 0;
        for (value = 0; count < most && isAsciiDigit(peek()); ++count, skip(1))
            value = 10 * value + peek() - '0';
        return count >= fewest;
    }

    bool year(std::size_t digits) {
        if ((digits != 2 && digits != 4) || !number(fields.year, digits, digits))
            return false;
        hasShortYear = digits == 2;
        fields.year += !hasShortYear ? 0 : fields.year < 69 ? 2000 : 1900; // As POSIX has it.
        return true;
    }

    bool monthName() {
        const std::string_view name = letters();
        const std::optional<int> month = monthNamed(name);
        fields.month = month.value_or(fields.month);
        return month && skip(name.size());
    }

    /// In full, or its first three letters or more.
    bool dayName() {
        const std::size_t length = letters().size();
        return length >= 3 && std::ranges::any_of(dayNames, [&](std::string_view name) {
                   return length <= name.size() && word(name.substr(0, length));
               });
    }

    bool fraction() {
        const std::size_t digits = digitCount();
        const std::size_t kept = std::min<std::size_t>(digits, 9);
        number(fields.nanosecond, kept, kept);
        for (std::size_t i = kept; i < 9; ++i)
            fields.nanosecond *= 10;
        return digits > 0 && skip(digits - kept);
    }

    bool meridiem() {
        const char first = static_cast<char>(peek() | 0x20);
        if ((first != 'a' && first != 'p') || fields.hour < 1 || fields.hour > 12 ||
            !(word(first == 'a' ? "am" : "pm") || word(first == 'a' ? "a.m." : "p.m.")))
            return false;
        fields.hour = fields.hour % 12 + (first == 'p' ? 12 : 0);
        return true;
    }

    bool zone() {
        if (const std::string_view name = letters(); name.size() > 1) {
            if (const std::span<const Offset> offsets = offsetsOfZoneName(name); !offsets.empty()) {
                hasZone = offsets.size() == 1;
                fields.offset = hasZone ? offsets[0] : 0;
                zoneChoices = hasZone ? std::span<const Offset>() : offsets;
                return skip(name.size());
            }
        }
        if (peek() != '+' && peek() != '-')
            hasZone = character('Z') || word("UTC") || word("GMT");
        const int sign = character('+') ? 1 : character('-') ? -1 : 0;
        if (sign == 0)
            return hasZone;
        int hours = 0;
        int minutes = 0;
        hasZone = number(hours) && ((!character(':') && atEnd()) || number(minutes, 2)) &&
                  hours < 24 && minutes < 60;
        fields.offset = sign * (hours * 3'600 + minutes * 60);
        if (peek() == '[' && rest_.ends_with(']')) // Java adds the zone's name.
            rest_ = {};
        return hasZone;
    }

    /// All that may follow a date.
    bool timeToEnd() {
        if (atEnd())
            return true;
        // In `Mar 13 11:00:00`, 11 is no year.
        if (!character('T') && !character('/') && (hasShortYear || !character(':')) &&
            !character('_')) {
            character(',');
            if (!spaces() && !character('-'))
                return false;
            if (!isAsciiDigit(peek()) &&
                (character('-') || word("at") || word("um") || word("om") || word("à ") ||
                 word("às") || word("a las") || word("alle") || word("ore")))
                spaces();
        }
        return clockToEnd();
    }

    /// A time of day, and any zone.
    bool clockToEnd() {
        const bool isCompact = digitCount() == 4 || digitCount() == 6;
        if (!number(fields.hour))
            return false;
        const char mark = peek() == '.' || peek() == 'h' ? peek() : ':';
        if (!(isCompact || character(mark)) || !number(fields.minute, 2))
            return false;
        const bool hasSeconds = isCompact ? isAsciiDigit(peek()) : character(mark);
        return hasSeconds ? number(fields.second, 2) && fractionToEnd() : zoneToEnd();
    }

    bool fractionToEnd() {
        return (!(character('.') || character(',')) || fraction()) && zoneToEnd();
    }

    bool zoneToEnd() {
        spaces();
        if (!atEnd() && (meridiem() || word("Uhr") || word("uur")))
            spaces();
        return atEnd() || (zone() && atEnd());
    }

    /// Between the parts of a date with a month's name.
    void gap() {
        static_cast<void>(character('-') || character('/') || character('.'));
        character(',');
        if (spaces() && word("de "))
            spaces();
    }

    bool patternField(char letter) {
        switch (letter) {
        case 'Y':
        case 'y':
            return year(letter == 'Y' ? 4 : 2);
        case 'm':
            return number(fields.month);
        case 'b':
        case 'B':
            return monthName();
        case 'a':
        case 'A':
            return dayName();
        case 'd':
            return number(fields.day);
        case 'H':
        case 'I':
            return number(fields.hour);
        case 'M':
            return number(fields.minute);
        case 'S':
            return number(fields.second);
        case 'f':
            return fraction();
        case 'p':
            return meridiem();
        case '%':
            return character('%');
        default:
            return zone();
        }
    }

private:
    bool skip(std::size_t count) {
        rest_.remove_prefix(count);
        return true;
    }

    /// The Latin letters that come next, with or without accents.
    std::string_view letters() const {
        std::size_t length = 0;
        while (length < rest_.size()) {
            const auto small = static_cast<char>(rest_[length] | 0x20);
            if (rest_[length] != '\xC3' && (small < 'a' || small > 'z'))
                break;
            length += rest_[length] == '\xC3' ? 2 : 1;
        }
        return rest_.substr(0, length);
    }

    std::string_view rest_;
};

} // namespace dltl::core
