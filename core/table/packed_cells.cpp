#include "table/packed_cells.h"

#include "base/number_text.h"
#include "base/text.h"
#include "calendar/time_zone.h"

#include <array>
#include <charconv>
#include <chrono>
#include <cstring>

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

/// Neighbouring rows are mostly of one day, which then need not be worked out again.
class DayReader {
public:
    /// In seconds, of a text of ten characters or more.
    std::optional<std::int64_t> read(std::string_view text) {
        if (std::memcmp(text.data(), text_.data(), text_.size()) != 0) {
            std::memcpy(text_.data(), text.data(), text_.size());
            day_ = dayOf(text);
        }
        return day_;
    }

private:
    static std::optional<std::int64_t> dayOf(std::string_view text) {
        namespace chrono = std::chrono;
        const int century = pairAt(text, 0);
        const int year = pairAt(text, 2);
        const chrono::year_month_day date{chrono::year(100 * century + year),
                                          chrono::month(pairAt(text, 5)),
                                          chrono::day(pairAt(text, 8))};
        if (text[4] != '-' || text[7] != '-' || century < 10 || century > 99 || year > 99 ||
            !date.ok())
            return std::nullopt;
        return chrono::sys_days(date).time_since_epoch().count() * secondsPerDay;
    }

    std::array<char, 10> text_{};
    std::optional<std::int64_t> day_;
};

CellForm readPlainDate(std::string_view text, DayReader& days, Moment& moment) {
    const std::optional<std::int64_t> midnight = text.size() < 10 ? std::nullopt : days.read(text);
    if (!midnight)
        return noForm;
    const std::int64_t day = *midnight;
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

/// Of a number below 2^63. Without SSE4, `std::floor` takes several times as long.
bool isWholeNumber(double number) {
    return static_cast<double>(static_cast<std::int64_t>(number)) == number;
}

/// Nothing for a number whose digits a double may not all have, or that has none.
CellForm formOfNumber(double number) {
    return !(std::abs(number) < 1e15) ? noForm : isWholeNumber(number) ? 1 : formOfShortest;
}

/// Nothing outside the years 1 to 9999.
CellForm formOfDate(Moment moment, bool hasTime) {
    constexpr double first = -62'135'596'800;
    constexpr double end = 253'402'300'800;
    return moment.clock() < first || moment.clock() >= end
               ? noForm
               : static_cast<CellForm>(formIsDate | (hasTime ? formHasTime : 0) |
                                       (isWholeNumber(moment.instant) ? 0 : 6 * formPerDecimal) |
                                       (moment.offset != noOffset ? formHasOffset : 0));
}

std::string textInForm(UsualReading reading, Moment value, CellForm form) {
    return form == noForm                         ? ""
           : reading == UsualReading::CertainDate ? dateInForm(value, form)
                                                  : numberInForm(value.instant, form);
}

} // namespace

[[gnu::flatten]] std::size_t PackedCells::add(std::span<const std::string_view> cells) {
    const std::size_t first = forms.size();
    const auto resize = [&](std::size_t count) {
        numbers.resize(first + count);
        forms.resize(first + count);
        if (!offsets.each.empty())
            offsets.each.resize(first + count, offsets.common.value_or(noOffset));
    };
    resize(cells.size());
    double* const values = numbers.data() + first;
    CellForm* const written = forms.data() + first;
    std::size_t i = 0;
    for (; i < cells.size() && reading != UsualReading::CertainDate; ++i) {
        if (cells[i].empty())
            continue;
        if ((written[i] = readPlainNumber(cells[i], values[i])) == noForm)
            break;
        reading = UsualReading::NumberWithPoint;
    }
    if (DayReader days; reading != UsualReading::NumberWithPoint) {
        for (; i < cells.size(); ++i) {
            if (cells[i].empty())
                continue;
            Moment moment;
            if ((written[i] = readPlainDate(cells[i], days, moment)) == noForm)
                break;
            reading = UsualReading::CertainDate;
            values[i] = moment.instant;
            offsets.set(first + i, moment.offset, forms.size());
        }
    }
    resize(i);
    return i;
}

[[gnu::flatten]] bool PackedCells::setNumbers(std::vector<double> values) {
    numbers = std::move(values);
    forms.resize(numbers.size());
    CellForm* form = forms.data();
    std::size_t formless = 0;
    std::size_t empty = 0;
    for (double& number : numbers) {
        formless += (*form++ = formOfNumber(number)) == noForm ? 1 : 0;
        empty += std::isnan(number) ? 1 : 0;
        number = std::isnan(number) ? 0 : number + 0.0;
    }
    reading = empty < numbers.size() ? UsualReading::NumberWithPoint : UsualReading::None;
    return formless == empty;
}

[[gnu::flatten]] bool PackedCells::setDates(std::vector<double> instants, bool haveTimes,
                                            const TimeZone* zone) {
    numbers = std::move(instants);
    forms.resize(numbers.size());
    CellForm* const written = forms.data();
    const std::span values(numbers);
    for (std::size_t row = 0; row < values.size(); ++row) {
        if (std::isnan(values[row])) {
            values[row] = 0;
            continue;
        }
        const Moment moment = zone != nullptr ? zone->at(values[row]) : Moment{values[row]};
        if ((written[row] = formOfDate(moment, haveTimes)) == noForm)
            return false;
        if (zone != nullptr || !offsets.common)
            offsets.set(row, moment.offset, values.size());
    }
    reading = offsets.common ? UsualReading::CertainDate : UsualReading::None;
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

CellPart PackedCells::examples() const {
    CellPart cells;
    std::array<StringPool::Code, 256> codeOfForm{};
    std::array<bool, 256> isSeen{true};
    const std::span rows(forms);
    cells.codes.resize(rows.size());
    StringPool::Code* const codes = cells.codes.data();
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const CellForm form = rows[row];
        if (!isSeen[form]) [[unlikely]] {
            isSeen[form] = true;
            codeOfForm[form] =
                cells.texts.append(textInForm(reading, {numbers[row], offsets[row]}, form));
        }
        codes[row] = codeOfForm[form];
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
