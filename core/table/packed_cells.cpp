#include "table/packed_cells.h"

#include "base/number_text.h"
#include "base/text.h"

#include <array>
#include <charconv>
#include <chrono>

namespace dltl::core {
namespace {

constexpr CellForm noForm = 0;

// A number's form is one more than its decimals, or this for those like 1.234.
constexpr CellForm formOfMaybeThousands = 32;
constexpr CellForm formOfShortest = 33; // With as many decimals as it takes.

// A date's form is made of these.
constexpr int formIsDate = 1;
constexpr int formHasTime = 2;
constexpr int formHasT = 4;
constexpr int formHasZ = 8;
constexpr int formHasOffset = 16;
constexpr int formPerDecimal = 32;

constexpr auto powersOfTen = std::to_array<double>(
    {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14});

/// Takes the leading digits off the text, adds them to the number, and returns how many they were.
std::size_t takeDigits(std::string_view& text, std::uint64_t& number) {
    std::size_t count = 0;
    for (; count < text.size() && isAsciiDigit(text[count]); ++count)
        number = 10 * number + static_cast<unsigned>(text[count] - '0');
    text.remove_prefix(count);
    return count;
}

CellForm readPlainNumber(std::string_view text, double& number) {
    const bool isNegative = text[0] == '-';
    text.remove_prefix(isNegative ? 1 : 0);
    const bool startsWithZero = !text.empty() && text[0] == '0';
    std::uint64_t digits = 0;
    const std::size_t whole = takeDigits(text, digits);
    std::size_t decimals = 0;
    if (text.size() > 1 && text[0] == '.') {
        text.remove_prefix(1);
        decimals = takeDigits(text, digits);
    }
    if (!text.empty() || whole == 0 || (whole > 1 && startsWithZero) ||
        whole + decimals > powersOfTen.size())
        return noForm;
    // Both are exact, so the quotient is the double nearest to the decimal.
    number = static_cast<double>(digits) / powersOfTen[decimals] * (isNegative ? -1 : 1);
    return decimals == 3 && whole <= 3 && !startsWithZero ? formOfMaybeThousands
                                                          : static_cast<CellForm>(decimals + 1);
}

/// The two digits there, or more than any part of a date can be.
int pairAt(std::string_view text, std::size_t at) {
    return isAsciiDigit(text[at]) && isAsciiDigit(text[at + 1])
               ? 10 * (text[at] - '0') + text[at + 1] - '0'
               : 200;
}

/// What follows the seconds.
CellForm readPlainDateEnd(std::string_view text, int form, std::int64_t clock, Moment& moment) {
    std::uint64_t fraction = 0;
    std::size_t decimals = 0;
    if (!text.empty() && text[0] == '.') {
        text.remove_prefix(1);
        decimals = takeDigits(text, fraction);
        // A double has microseconds only for some 130 years on either side of 1970.
        if (decimals == 0 || decimals > 6 || std::abs(clock) > 4'200'000'000)
            return noForm;
    }
    if (text == "Z") {
        form |= formHasZ;
        moment.offset = 0;
    } else if (!text.empty()) {
        if (text.size() != 6 || (text[0] != '+' && text[0] != '-') || pairAt(text, 1) > 14 ||
            text[3] != ':' || pairAt(text, 4) > 59 || text == "-00:00")
            return noForm;
        form |= formHasOffset;
        moment.offset = (text[0] == '-' ? -60 : 60) * (60 * pairAt(text, 1) + pairAt(text, 4));
    }
    const double scale = powersOfTen[decimals];
    moment.instant =
        (static_cast<double>(clock - moment.shift()) * scale + static_cast<double>(fraction)) /
        scale;
    return static_cast<CellForm>(form | static_cast<int>(decimals) * formPerDecimal);
}

CellForm readPlainDate(std::string_view text, Moment& moment) {
    namespace chrono = std::chrono;
    if (text.size() < 10 || text[4] != '-' || text[7] != '-')
        return noForm;
    const int century = pairAt(text, 0);
    const int year = pairAt(text, 2);
    const chrono::year_month_day date{chrono::year(100 * century + year),
                                      chrono::month(pairAt(text, 5)), chrono::day(pairAt(text, 8))};
    if (century < 10 || century > 99 || year > 99 || !date.ok())
        return noForm;
    const std::int64_t day = chrono::sys_days(date).time_since_epoch().count() * secondsPerDay;
    if (text.size() == 10)
        return readPlainDateEnd({}, formIsDate, day, moment);
    if (text.size() < 19 || (text[10] != 'T' && text[10] != ' ') || text[13] != ':' ||
        text[16] != ':')
        return noForm;
    const std::int64_t hour = pairAt(text, 11);
    const std::int64_t minute = pairAt(text, 14);
    const std::int64_t second = pairAt(text, 17);
    if (hour > 23 || minute > 59 || second > 59)
        return noForm;
    const int form = formIsDate | formHasTime | (text[10] == 'T' ? formHasT : 0);
    const std::int64_t clock = day + 3'600 * hour + 60 * minute + second;
    moment.instant = static_cast<double>(clock);
    return text.size() == 19 ? static_cast<CellForm>(form)
                             : readPlainDateEnd(text.substr(19), form, clock, moment);
}

std::string numberInForm(double number, CellForm form) {
    if (form == formOfShortest)
        return formatFloat(number);
    std::array<char, 32> text{};
    return {text.data(),
            std::to_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed,
                          form == formOfMaybeThousands ? 3 : form - 1)
                .ptr};
}

std::string dateInForm(Moment moment, CellForm form) {
    namespace chrono = std::chrono;
    const double whole = std::floor(moment.instant);
    const chrono::sys_seconds time{
        chrono::seconds(static_cast<std::int64_t>(whole) + moment.shift())};
    const chrono::sys_days day = chrono::floor<chrono::days>(time);
    const chrono::year_month_day date(day);
    std::string text;
    const auto add = [&](std::string_view before, std::int64_t number, std::size_t width) {
        text.append(before).append(width, '0');
        for (std::size_t at = text.size(); number > 0; number /= 10)
            text[--at] = static_cast<char>('0' + number % 10);
    };
    add("", static_cast<int>(date.year()), 4);
    add("-", static_cast<unsigned>(date.month()), 2);
    add("-", static_cast<unsigned>(date.day()), 2);
    if ((form & formHasTime) != 0) {
        const std::int64_t second = (time - day).count();
        add((form & formHasT) != 0 ? "T" : " ", second / 3'600, 2);
        add(":", second / 60 % 60, 2);
        add(":", second % 60, 2);
    }
    if (const int decimals = form / formPerDecimal; decimals > 0)
        add(".", std::llround((moment.instant - whole) * powersOfTen[decimals]), decimals);
    if ((form & formHasOffset) != 0) {
        add(moment.shift() < 0 ? "-" : "+", std::abs(moment.shift()) / 3'600, 2);
        add(":", std::abs(moment.shift()) / 60 % 60, 2);
    }
    return (form & formHasZ) != 0 ? text + 'Z' : text;
}

/// Nothing for a number whose digits a double may not all have, or that has none.
CellForm formOfNumber(double number) {
    return !(std::abs(number) < 1e15) ? noForm : number == std::floor(number) ? 1 : formOfShortest;
}

/// Nothing outside the years 1 to 9999.
CellForm formOfDate(Moment moment, bool hasTime) {
    constexpr double first = -62'135'596'800;
    constexpr double end = 253'402'300'800;
    const int decimals = moment.instant == std::floor(moment.instant) ? 0 : 6;
    return moment.clock() < first || moment.clock() >= end
               ? noForm
               : static_cast<CellForm>(formIsDate | (hasTime ? formHasTime : 0) |
                                       decimals * formPerDecimal |
                                       (moment.offset != noOffset ? formHasOffset : 0));
}

std::string textInForm(UsualReading reading, Moment value, CellForm form) {
    return form == noForm                         ? ""
           : reading == UsualReading::CertainDate ? dateInForm(value, form)
                                                  : numberInForm(value.instant, form);
}

} // namespace

bool PackedCells::add(std::string_view cell) {
    Moment value{0, offsets.common.value_or(noOffset)};
    CellForm form = noForm;
    if (!cell.empty()) {
        if (reading != UsualReading::CertainDate &&
            (form = readPlainNumber(cell, value.instant)) != noForm) {
            reading = UsualReading::NumberWithPoint;
        } else if (value = {}; reading != UsualReading::NumberWithPoint &&
                               (form = readPlainDate(cell, value)) != noForm) {
            reading = UsualReading::CertainDate;
            offsets.common = offsets.common.value_or(value.offset);
        } else {
            return false;
        }
    }
    append(value, form);
    return true;
}

bool PackedCells::addNumber(double number) {
    const CellForm form = formOfNumber(number);
    if (form == noForm)
        return std::isnan(number) && add({});
    reading = UsualReading::NumberWithPoint;
    append({number + 0.0}, form);
    return true;
}

bool PackedCells::addDate(Moment moment, bool hasTime) {
    const CellForm form = formOfDate(moment, hasTime);
    if (form == noForm)
        return false;
    reading = UsualReading::CertainDate;
    offsets.common = offsets.common.value_or(moment.offset);
    append(moment, form);
    return true;
}

std::string numberCellText(double number) {
    return std::isnan(number)
               ? ""
               : numberInForm(number + 0.0, formOfNumber(number) == 1 ? 1 : formOfShortest);
}

std::string dateCellText(Moment moment, bool hasTime) {
    const CellForm form = formOfDate(moment, hasTime);
    return form == noForm ? "infinity" : dateInForm(moment, form);
}

void PackedCells::append(Moment value, CellForm form) {
    if (!offsets.each.empty() || value.offset != offsets.common.value_or(noOffset)) {
        offsets.each.resize(forms.size(), offsets.common.value_or(noOffset));
        offsets.each.push_back(value.offset);
    }
    numbers.push_back(value.instant);
    forms.push_back(form);
}

CellPart PackedCells::examples() const {
    CellPart cells;
    cells.codes.resize(forms.size());
    std::array<StringPool::Code, 256> codeOfForm{};
    for (std::size_t row = 0; row < forms.size(); ++row) {
        const CellForm form = forms[row];
        if (form != noForm && codeOfForm[form] == 0)
            codeOfForm[form] =
                cells.texts.append(textInForm(reading, {numbers[row], offsets[row]}, form));
        cells.codes[row] = codeOfForm[form];
    }
    return cells;
}

CellPart unpackCells(UsualReading reading, std::span<const double> numbers,
                     std::span<const CellForm> forms, const Offsets& offsets) {
    CellPart cells;
    for (std::size_t row = 0; row < forms.size(); ++row)
        cells.codes.push_back(
            cells.codeOf(textInForm(reading, {numbers[row], offsets[row]}, forms[row])));
    return cells;
}

} // namespace dltl::core
