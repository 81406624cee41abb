#include "log/dates.h"

#include "base/diagnostic.h"
#include "base/number_text.h"
#include "base/text.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>

namespace dltl::core {
namespace {

constexpr std::size_t fullIsoLength = 19;
constexpr std::int64_t secondsPerDay = 86'400;
constexpr std::array<std::string_view, 12> monthNames = {
    "January", "February", "March",     "April",   "May",      "June",
    "July",    "August",   "September", "October", "November", "December"};
constexpr std::array<std::string_view, 7> dayNames = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                                      "Friday", "Saturday", "Sunday"};

struct Fields {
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
class Scanner {
public:
    explicit Scanner(std::string_view text) : rest_(text) {}

    Fields fields;
    bool hasZone = false;
    bool hasShortYear = false;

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

    bool monthName() { return name(monthNames, fields.month); }
    bool dayName() {
        int ignored = 0;
        return name(dayNames, ignored);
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
        return hasZone;
    }

    /// All that may follow a date.
    bool timeToEnd() {
        if (atEnd())
            return true;
        if (!character('T')) {
            character(',');
            if (!spaces())
                return false;
        }
        const bool isCompact = digitCount() == 4 || digitCount() == 6;
        if (!number(fields.hour) || !(isCompact || character(':')) || !number(fields.minute, 2))
            return false;
        const bool hasSeconds = isCompact ? isAsciiDigit(peek()) : character(':');
        return hasSeconds ? number(fields.second, 2) && fractionToEnd() : zoneToEnd();
    }

    bool fractionToEnd() {
        return (!(character('.') || character(',')) || fraction()) && zoneToEnd();
    }

    bool zoneToEnd() {
        spaces();
        if (meridiem())
            spaces();
        return atEnd() || (zone() && atEnd());
    }

    /// Between the parts of a date with a month's name.
    void gap() {
        static_cast<void>(character('-') || character('/') || character('.'));
        character(',');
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

    /// In full, or its first three letters or more.
    template <std::size_t count>
    bool name(const std::array<std::string_view, count>& names, int& number) {
        std::size_t length = 0;
        while (length < rest_.size() && (rest_[length] | 0x20) >= 'a' &&
               (rest_[length] | 0x20) <= 'z')
            ++length;
        for (std::size_t i = 0; i < count && length >= 3; ++i) {
            if (length <= names[i].size() && word(names[i].substr(0, length))) {
                number = static_cast<int>(i) + 1;
                return true;
            }
        }
        return false;
    }

    std::string_view rest_;
};

bool isDateSeparator(char c) {
    return c == '-' || c == '/' || c == '.';
}

bool readYearFirst(Scanner& scanner) {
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
bool readYearLast(Scanner& scanner, bool& isAmbiguous) {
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

/// `2024-03-13 09:05:00`, with T or a space. Most dates start so, and need no scanning.
bool readFullIso(std::string_view text, Fields& fields) {
    if (text.size() < fullIsoLength || (text[10] != 'T' && text[10] != ' '))
        return false;
    bool fits = text[4] == '-' && text[7] == '-' && text[13] == ':' && text[16] == ':';
    const auto pair = [&](std::size_t at) {
        fits = fits && isAsciiDigit(text[at]) && isAsciiDigit(text[at + 1]);
        return 10 * (text[at] - '0') + text[at + 1] - '0';
    };
    fields = {100 * pair(0) + pair(2), pair(5), pair(8), pair(11), pair(14), pair(17)};
    return fits;
}

std::string withDecimalPoint(std::string_view text) {
    std::string number(text);
    std::replace(number.begin(), number.end(), ',', '.');
    return number;
}

/// From the letters of Java and Qt to the fields of strptime.
std::string withPercentFields(std::string_view format) {
    std::string pattern;
    bool isQuoted = false;
    for (std::size_t at = 0; at < format.size();) {
        const char c = format[at];
        const std::size_t run = std::min(format.find_first_not_of(c, at), format.size()) - at;
        const std::size_t simple = std::string_view("dDHhmsSfaXZ").find(c);
        if (c == '\'')
            isQuoted = isQuoted != (run % 2 == 1);
        else if (!isQuoted && (c == 'y' || c == 'Y'))
            pattern += run == 2 ? "%y" : "%Y";
        else if (!isQuoted && (c == 'M' || c == 'E'))
            pattern += c == 'E' ? "%a" : run > 2 ? "%b" : "%m";
        else if (!isQuoted && (c == 'z' || format.substr(at).starts_with("AP")))
            pattern += c == 'z' ? "%f" : "%p";
        else if (!isQuoted && simple != std::string_view::npos)
            pattern += {'%', "ddHHMSffpzz"[simple]};
        else
            pattern.append(run, c);
        at += !isQuoted && format.substr(at).starts_with("AP") ? 2 : run;
    }
    return pattern;
}

} // namespace

DateReadings readDate(std::string_view text) {
    if (Fields fields; readFullIso(text, fields)) {
        Scanner rest(text.substr(fullIsoLength));
        rest.fields = fields;
        if (!rest.atEnd() && !rest.fractionToEnd())
            return {};
        return {.certain = rest.fields.instant(), .hasZone = rest.hasZone};
    }
    Scanner scanner(text);
    bool isAmbiguous = false;
    const std::size_t digits = scanner.digitCount();
    if (!(digits == 4 || digits == 8 ? readYearFirst(scanner)
                                     : readYearLast(scanner, isAmbiguous)) ||
        !scanner.timeToEnd())
        return {};
    DateReadings readings{.hasZone = scanner.hasZone, .hasShortYear = scanner.hasShortYear};
    (isAmbiguous ? readings.dayFirst : readings.certain) = scanner.fields.instant();
    std::swap(scanner.fields.day, scanner.fields.month);
    if (isAmbiguous)
        readings.monthFirst = scanner.fields.instant();
    return readings;
}

DateFormat::DateFormat(std::string_view format) {
    if (equalsIgnoringCase(format, "dmy") || equalsIgnoringCase(format, "mdy")) {
        isDayFirst_ = equalsIgnoringCase(format, "dmy");
        return;
    }
    unit_ = format == "unix"      ? 1
            : format == "unix-ms" ? 1e-3
            : format == "excel"   ? secondsPerDay
                                  : 0;
    if (unit_ != 0)
        return;

    pattern_ = format.find('%') == std::string_view::npos ? withPercentFields(format) : format;
    std::string letters;
    for (std::size_t at = 0; (at = pattern_.find('%', at)) != std::string::npos; at += 2)
        letters += at + 1 < pattern_.size() ? pattern_[at + 1] : '?';
    const auto once = [&](std::string_view any) {
        return letters.find_first_of(any) != std::string::npos &&
               letters.find_first_of(any) == letters.find_last_of(any);
    };
    if (letters.find_first_not_of("YymbBaAdHIMSfpzZ%") != std::string::npos || !once("Yy") ||
        !once("mbB") || !once("d"))
        throw Failure(
            concat("the date format ", cited(format),
                   " is not dmy, mdy, unix, unix-ms, excel, or a pattern with one day, month and "
                   "year, such as '%d/%m/%Y %H:%M' or 'dd/MM/yyyy HH:mm'"));
    if (letters.find_first_of("Yy") > letters.find('d'))
        isDayFirst_ = letters.find('d') < letters.find_first_of("mbB");
}

std::optional<double> DateFormat::read(std::string_view text) const {
    if (unit_ != 0) {
        constexpr double excelDayOf1970 = 25'569;
        const std::optional<double> number = parseFloat(withDecimalPoint(text));
        if (!number || !std::isfinite(*number))
            return std::nullopt;
        // A spreadsheet's days are exact to a millisecond at best.
        return unit_ > 1 ? std::round((*number - excelDayOf1970) * unit_ * 1e3) / 1e3
                         : *number / (unit_ < 1 ? 1e3 : 1);
    }
    if (pattern_.empty()) {
        const DateReadings readings = readDate(text);
        return readings.certain      ? readings.certain
               : isDayFirst_ == true ? readings.dayFirst
                                     : readings.monthFirst;
    }
    Scanner scanner(text);
    for (std::size_t at = 0; at < pattern_.size(); ++at) {
        const char c = pattern_[at];
        // A spreadsheet leaves the time out at midnight.
        if (scanner.atEnd() && c == ' ' && pattern_.compare(at, 3, " %H") == 0 &&
            at > pattern_.find("%d"))
            break;
        if (!(c == '%'   ? scanner.patternField(pattern_[++at])
              : c == ' ' ? scanner.spaces()
                         : scanner.character(c)))
            return std::nullopt;
    }
    return scanner.atEnd() ? scanner.fields.instant() : std::nullopt;
}

std::optional<std::string> formatDate(double instant) {
    namespace chrono = std::chrono;
    if (!(instant >= -62'135'596'800 && instant < 253'402'300'800))
        return std::nullopt;
    const auto whole = static_cast<std::int64_t>(std::floor(instant));
    const chrono::sys_seconds time{chrono::seconds(whole)};
    const chrono::sys_days day = chrono::floor<chrono::days>(time);
    const chrono::year_month_day date(day);
    const auto second = static_cast<int>((time - day).count());

    // The fewest digits that read back to the same instant.
    std::array<char, 64> text{};
    for (int digits = 0, scale = 1;;
         scale *= digits < 6 ? 1'000 : 10, digits += digits < 6 ? 3 : 1) {
        const int fraction =
            std::min(scale - 1,
                     static_cast<int>(std::lround((instant - static_cast<double>(whole)) * scale)));
        std::snprintf(text.data(), text.size(), "%04d-%02u-%02uT%02d:%02d:%02d%s%.*d+00:00",
                      static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                      static_cast<unsigned>(date.day()), second / 3'600, second / 60 % 60,
                      second % 60, digits > 0 ? "." : "", digits, fraction);
        if (digits == 9 || readDate(text.data()).certain == instant)
            return text.data();
    }
}

} // namespace dltl::core
