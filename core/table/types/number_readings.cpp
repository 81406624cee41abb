#include "table/types/number_readings.h"

#include "base/number_text.h"
#include "base/text.h"

namespace dltl::core {
namespace {

constexpr std::string_view minusSign = "\u2212";

/// The length of the thousands separator that starts the text, or 0.
std::size_t groupMarkLength(std::string_view text, char decimalMark) {
    if (text.starts_with(decimalMark == '.' ? ',' : '.'))
        return 1;
    for (const std::string_view mark : {" ", "'", "\u00A0", "\u202F", "\u2019"})
        if (text.starts_with(mark))
            return mark.size();
    return 0;
}

/// Of text with no sign.
std::optional<double> readWith(std::string_view text, char decimalMark) {
    const std::size_t leading = leadingDigits(text);
    std::string plain(text.substr(0, leading));
    text.remove_prefix(leading);
    for (std::size_t mark = 0; !text.empty() && (mark = groupMarkLength(text, decimalMark)) > 0;) {
        if (leading == 0 || leading > 3 || plain[0] == '0' || leadingDigits(text.substr(mark)) != 3)
            return std::nullopt;
        plain += text.substr(mark, 3);
        text.remove_prefix(mark + 3);
    }
    if (text.starts_with(decimalMark)) {
        plain += '.';
        text.remove_prefix(1);
    }
    if (text.find_first_not_of("0123456789eE+-") != std::string_view::npos)
        return std::nullopt;
    return parseFloat(plain.append(text));
}

} // namespace

NumberReadings readNumber(std::string_view text) {
    const bool hasPlus = text.starts_with('+');
    const bool isNegative = text.starts_with('-') || text.starts_with(minusSign);
    text.remove_prefix(text.starts_with(minusSign) ? minusSign.size()
                       : isNegative || hasPlus     ? 1
                                                   : 0);
    if (text.empty() || (!isAsciiDigit(text[0]) && text[0] != '.' && text[0] != ','))
        return {};
    const std::size_t leading = leadingDigits(text);
    const bool isWhole = leading == text.size();
    if (!isWhole && (text[leading] == '-' || text[leading] == '/' || text[leading] == ':'))
        return {}; // Dates are common, and this spares them the rest.

    // Digits, or digits around one point that cannot mark thousands, are the usual case.
    const std::size_t decimals =
        !isWhole && text[leading] == '.' ? leadingDigits(text.substr(leading + 1)) : 0;
    const bool isPlain =
        isWhole || (decimals > 0 && decimals != 3 && leading + 1 + decimals == text.size());
    NumberReadings readings{.withPoint = isPlain ? parseFloat(text) : readWith(text, '.')};
    if (!isPlain || isWhole)
        readings.withComma = isWhole ? readings.withPoint : readWith(text, ',');
    readings.isCode = (readings.withPoint || readings.withComma) &&
                      ((leading > 1 && text[0] == '0') ||
                       (isWhole && (leading > 15 || (hasPlus && leading > 6))));
    for (std::optional<double>* reading : {&readings.withPoint, &readings.withComma})
        if (*reading && isNegative)
            **reading = -**reading;
    return readings;
}

} // namespace dltl::core
