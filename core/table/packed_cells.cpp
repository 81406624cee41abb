#include "table/packed_cells.h"

#include "base/text.h"

#include <array>
#include <charconv>
#include <chrono>

namespace dltl::core {
namespace {

constexpr CellForm noForm = 0;

// A number's form is one more than its decimals. A date's is made of these.
constexpr int formIsDate = 1;
constexpr int formHasTime = 2;
constexpr int formHasT = 4;
constexpr int formHasZ = 8;
constexpr int formHasOffset = 16;
constexpr int formPerDecimal = 32;

CellForm formOfNumber(std::string_view text) {
    constexpr std::size_t exactDigits = 15;
    text.remove_prefix(text[0] == '-' ? 1 : 0);
    const std::size_t whole = leadingDigits(text);
    const std::size_t decimals =
        whole < text.size() && text[whole] == '.' ? leadingDigits(text.substr(whole + 1)) : 0;
    const bool isPlain = whole > 0 && (whole == 1 || text[0] != '0') &&
                         whole + decimals <= exactDigits &&
                         text.size() == whole + (decimals > 0 ? decimals + 1 : 0);
    return isPlain ? static_cast<CellForm>(decimals + 1) : noForm;
}

/// Whether the text starts as the pattern does, in which 0 is any digit.
template <std::size_t Size>
bool startsLike(std::string_view text, const char (&pattern)[Size]) { // NOLINT(*-avoid-c-arrays)
    if (text.size() < Size - 1)
        return false;
    bool fits = true;
#pragma GCC unroll 16
    for (std::size_t i = 0; i + 1 < Size; ++i)
        fits &= pattern[i] == '0' ? isAsciiDigit(text[i]) : text[i] == pattern[i];
    return fits;
}

/// The text is known to be a date.
CellForm formOfDate(std::string_view text, double instant) {
    if (!startsLike(text, "0000-00-00"))
        return noForm;
    if (text.size() == 10)
        return formIsDate;
    if ((text[10] != 'T' && text[10] != ' ') || !startsLike(text.substr(11), "00:00:00") ||
        (text[11] == '2' && text[12] > '3') || text[17] > '5')
        return noForm;
    int form = formIsDate | formHasTime | (text[10] == 'T' ? formHasT : 0);
    text.remove_prefix(19);
    if (text.starts_with('.')) {
        // A double has microseconds only for some 130 years on either side of 1970.
        const std::size_t decimals = leadingDigits(text.substr(1));
        if (decimals == 0 || decimals > 6 || std::abs(instant) >= 0x1p32)
            return noForm;
        form |= static_cast<int>(decimals) * formPerDecimal;
        text.remove_prefix(decimals + 1);
    }
    if (text == "Z")
        form |= formHasZ;
    else if (text.size() == 6 && (startsLike(text, "+00:00") || startsLike(text, "-00:00")) &&
             text[4] <= '5' && text != "-00:00")
        form |= formHasOffset;
    else if (!text.empty())
        return noForm;
    return static_cast<CellForm>(form);
}

std::string numberInForm(double number, CellForm form) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number,
                                       std::chars_format::fixed, form - 1)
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
        add(".", std::llround((moment.instant - whole) * std::pow(10, decimals)), decimals);
    if ((form & formHasOffset) != 0) {
        add(moment.shift() < 0 ? "-" : "+", std::abs(moment.shift()) / 3'600, 2);
        add(":", std::abs(moment.shift()) / 60 % 60, 2);
    }
    return (form & formHasZ) != 0 ? text + 'Z' : text;
}

} // namespace

std::optional<PackedCells> packCells(const CellPart& cells) {
    const bool isDate = cells.reading == UsualReading::CertainDate;
    if (!isDate && cells.reading != UsualReading::NumberWithPoint)
        return std::nullopt;
    std::vector<CellForm> formOfCode(cells.texts.size());
    for (std::size_t code = 1; code < formOfCode.size(); ++code) {
        formOfCode[code] = isDate ? formOfDate(cells.texts[code], cells.numbers[code])
                                  : formOfNumber(cells.texts[code]);
        if (formOfCode[code] == noForm)
            return std::nullopt;
    }
    PackedCells packed{cells.reading, std::vector<double>(cells.codes.size()),
                       std::vector<CellForm>(cells.codes.size()), cells.offsets.at(cells.codes)};
    std::ranges::transform(cells.codes, packed.numbers.begin(),
                           [numbers = cells.numbers.data()](auto code) { return numbers[code]; });
    std::ranges::transform(cells.codes, packed.forms.begin(),
                           [forms = formOfCode.data()](auto code) { return forms[code]; });
    return packed;
}

CellPart unpackCells(UsualReading reading, std::span<const double> numbers,
                     std::span<const CellForm> forms, const Offsets& offsets) {
    CellPart cells;
    for (std::size_t row = 0; row < forms.size(); ++row)
        cells.codes.push_back(
            cells.codeOf(forms[row] == noForm ? ""
                         : reading == UsualReading::CertainDate
                             ? dateInForm({numbers[row], offsets[row]}, forms[row])
                             : numberInForm(numbers[row], forms[row])));
    return cells;
}

} // namespace dltl::core
