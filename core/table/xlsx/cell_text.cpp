#include "table/xlsx/cell_text.h"

#include "base/number_text.h"
#include "base/text.h"
#include "table/types/amounts.h"

#include <QString>

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>

namespace dltl::core {
namespace {

using FormatKind = NumberFormat::Kind;

/// The part of a format code that is for positive numbers.
struct FormatSection {
    std::string symbols; ///< In lower case, without literal text and brackets.
    std::string literals;
    std::string currency;
    bool isElapsed = false;

    explicit FormatSection(std::string_view code) {
        for (std::size_t at = 0; at < code.size() && code[at] != ';'; ++at) {
            const char c = code[at];
            if (c == '"' || c == '[') {
                const std::size_t end =
                    std::min(code.find(c == '"' ? '"' : ']', at + 1), code.size());
                const std::string_view inner = code.substr(at + 1, end - at - 1);
                c == '"' ? void(literals += inner) : addBracket(inner);
                at = end;
            } else if (c == '\\' || c == '_' || c == '*') {
                const std::size_t length = characterAt(code, at + 1).bytes;
                literals += code.substr(at + 1, c == '\\' ? length : 0);
                at += length;
            } else if (c == '$' || static_cast<signed char>(c) < 0) {
                literals += c;
            } else {
                symbols += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
            }
        }
    }

    void addBracket(std::string_view inner) {
        if (inner.starts_with('$'))
            currency += inner.substr(1, inner.find('-') - 1);
        else if (!inner.empty() && inner.find_first_not_of("hHmMsS") == std::string_view::npos)
            isElapsed = true;
    }

    bool has(std::string_view any) const { return symbols.find_first_of(any) != std::string::npos; }
};

void appendPadded(std::string& text, std::int64_t number, std::size_t digits) {
    const std::string plain = std::to_string(number);
    text.append(digits - std::min(digits, plain.size()), '0').append(plain);
}

void appendClock(std::string& text, std::int64_t milliseconds) {
    appendPadded(text, milliseconds / 3'600'000, 2);
    appendPadded(text += ':', milliseconds / 60'000 % 60, 2);
    appendPadded(text += ':', milliseconds / 1'000 % 60, 2);
    if (milliseconds % 1'000 != 0)
        appendPadded(text += '.', milliseconds % 1'000, 3);
}

/// To the millisecond, which is all that a spreadsheet shows and little less than it keeps.
void spellDays(std::string& text, double days, FormatKind kind, bool countsFrom1904) {
    using namespace std::chrono;
    constexpr std::int64_t dayLength = 86'400'000;
    constexpr double longestTime = 1'000; // More days in the format of a time are a date.
    const std::int64_t total = std::llround(days * dayLength);
    text.clear();
    if (kind == FormatKind::Duration || (kind == FormatKind::Time && days < longestTime) ||
        (!countsFrom1904 && total > 0 && total < dayLength))
        return appendClock(text += total < 0 ? "-" : "", std::abs(total));

    const std::int64_t clock = (total % dayLength + dayLength) % dayLength;
    const std::int64_t serial = (total - clock) / dayLength;
    // Excel counts a 29 February 1900. A 0 is what a formula makes of an empty cell, in either
    // epoch.
    const sys_days epoch = countsFrom1904 && total != 0 ? sys_days(1904y / January / 1)
                           : serial > 0 && serial < 60  ? sys_days(1899y / December / 31)
                                                        : sys_days(1899y / December / 30);
    const year_month_day day(epoch + std::chrono::days(serial));
    appendPadded(text, static_cast<int>(day.year()), 4);
    appendPadded(text += '-', static_cast<unsigned>(day.month()), 2);
    appendPadded(text += '-', static_cast<unsigned>(day.day()), 2);
    if (kind != FormatKind::Day || clock != 0)
        appendClock(text += ' ', clock);
}

void spellDecimal(std::string& text, double number, DecimalStyle style) {
    constexpr int digitsShown = 15;
    std::array<char, 32> digits{};
    text.assign(digits.data(),
                std::to_chars(digits.data(), digits.data() + digits.size(),
                              number == 0 ? 0 : number, std::chars_format::general, digitsShown)
                    .ptr);
    std::ranges::replace(text, 'e', 'E');
    const std::size_t point = text.find('.');
    if (point == std::string::npos)
        return;
    if (style == DecimalStyle::Comma)
        text[point] = ',';
    else if (style == DecimalStyle::ClearPoint && text.size() == point + 4 &&
             std::abs(number) >= 1 && std::abs(number) < 1'000)
        text += '0';
}

} // namespace

NumberFormat NumberFormat::ofCode(std::string_view code) {
    const FormatSection section(code);
    const std::string& symbols = section.symbols;
    if (section.isElapsed)
        return {Kind::Duration};
    const std::size_t digit = symbols.find_first_of("0#?");
    if (digit == std::string::npos || std::string_view(symbols).substr(0, digit).ends_with("s.") ||
        std::string_view(symbols).substr(0, digit).ends_with("s,")) {
        if (section.has("hs") && symbols != "standard")
            return {section.has("yd") ? Kind::DayAndTime : Kind::Time};
        if (section.has("ydm") && symbols != "standard")
            return {Kind::Day};
    }
    if (section.has("%"))
        return {Kind::Percent};
    NumberFormat format{.currency = section.currency.empty()
                                        ? std::string(trimmed(section.literals))
                                        : section.currency};
    if (!format.currency.empty() &&
        readAmount("1 " + format.currency).value_or(Amount()).unit <= percentUnit)
        format.currency.clear();            // It would make text of the number.
    constexpr std::size_t mostDigits = 255; // The length of a format code.
    if (symbols.find_first_not_of('0') == std::string::npos)
        format.digits = std::min(symbols.size(), mostDigits);
    return format;
}

NumberFormat NumberFormat::builtIn(std::size_t id) {
    const auto isIn = [id](std::size_t first, std::size_t last) {
        return id >= first && id <= last;
    };
    // From 27 on, most are those of Chinese, Japanese, Korean and Thai spreadsheets.
    if (isIn(9, 10) || isIn(67, 68))
        return {Kind::Percent};
    if (id == 22 || id == 77)
        return {Kind::DayAndTime};
    if (id == 46 || id == 79)
        return {Kind::Duration};
    if (isIn(18, 21) || isIn(32, 33) || isIn(45, 47) || isIn(75, 80))
        return {Kind::Time};
    return {isIn(14, 17) || isIn(27, 36) || isIn(50, 58) || isIn(71, 81) ? Kind::Day
                                                                         : Kind::Number};
}

bool spellNumber(std::string& cell, const NumberFormat& format, bool countsFrom1904,
                 DecimalStyle style) {
    constexpr double firstDay = -693'593; // 1 January of the year 1.
    constexpr double lastDay = 2'958'466; // The end of 9999.
    const std::optional<double> number = parseFloat(trimmed(cell));
    if (!number || !std::isfinite(*number))
        return false;
    if (format.kind >= FormatKind::Day && *number >= firstDay && *number < lastDay) {
        spellDays(cell, *number, format.kind, countsFrom1904);
        return true;
    }
    // As a number, 7% is just the 0.07 that is stored.
    const bool isPercent = format.kind == FormatKind::Percent && style == DecimalStyle::AsShown;
    // Rounding a long id that some program wrote in full could merge it with another.
    if (isPercent || leadingDigits(cell) != cell.size())
        spellDecimal(cell, isPercent ? *number * 100 : *number, style);
    if (cell.size() < format.digits && leadingDigits(cell) == cell.size())
        cell.insert(0, format.digits - cell.size(), '0');
    if (isPercent)
        cell += '%';
    else if (!format.currency.empty() && style != DecimalStyle::AsShown)
        (cell += ' ') += format.currency;
    return true;
}

void spellIsoDate(std::string& cell, const NumberFormat& format) {
    const std::size_t time = cell.find('T');
    if (time == std::string::npos || cell.starts_with('P'))
        return;
    if (time == 0 || (format.kind == FormatKind::Time && cell < "1904-01-02"))
        cell.erase(0, time + 1);
    else if (format.kind == FormatKind::Day &&
             cell.find_first_not_of("0:.Z", time + 1) == std::string::npos)
        cell.erase(time);
}

void unescapeCell(std::string& text) {
    constexpr std::size_t length = 7;
    if (text.find("_x") == std::string::npos)
        return;
    // By way of UTF-16, since a character may be two escapes.
    QString result;
    std::size_t copied = 0;
    for (std::size_t at = 0;
         (at = text.find("_x", at)) != std::string::npos && at + length <= text.size();) {
        std::uint16_t unit = 0;
        const char* last = text.data() + at + length - 1;
        if (*last != '_' || std::from_chars(text.data() + at + 2, last, unit, 16).ptr != last) {
            ++at;
            continue;
        }
        result += QString::fromUtf8(std::string_view(text).substr(copied, at - copied));
        result += unit == 0 ? QChar(QChar::ReplacementCharacter) : QChar(unit);
        copied = at += length;
    }
    text = result.toStdString().append(text, copied);
}

} // namespace dltl::core
