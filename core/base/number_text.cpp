#include "base/number_text.h"

#include "base/text.h"

#include <fast_float/fast_float.h>

#include <array>
#include <charconv>
#include <cmath>

namespace dltl::core {

std::optional<std::string> withoutDigitSeparators(std::string_view text) {
    std::string digits;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '_')
            digits += text[i];
        else if (i == 0 || i + 1 == text.size() || !isAsciiDigit(text[i - 1]) ||
                 !isAsciiDigit(text[i + 1]))
            return std::nullopt;
    }
    return digits;
}

std::optional<double> parseFloat(std::string_view text) {
    if (text.size() > 1 && text[0] == '+' && text[1] != '-')
        text.remove_prefix(1);
    // fast_float would also take C's "nan(...)".
    if (text.empty() || text.front() == '+' || text.back() == ')')
        return std::nullopt;
    double number = 0;
    const char* const end = text.data() + text.size();
    // Out of range is no error: the result is then infinity or zero, as in Python.
    const auto result = fast_float::from_chars(text.data(), end, number);
    if (result.ec != std::errc::invalid_argument && result.ptr == end)
        return number;
    if (text.find('_') == std::string_view::npos)
        return std::nullopt;
    const std::optional<std::string> digits = withoutDigitSeparators(text);
    return digits ? parseFloat(*digits) : std::nullopt;
}

std::optional<bool> parseBool(std::string_view text) {
    if (equalsIgnoringCase(text, "true"))
        return true;
    return equalsIgnoringCase(text, "false") ? std::optional(false) : std::nullopt;
}

std::string formatFloat(double number) {
    if (std::isnan(number))
        return "nan";
    const double magnitude = std::abs(number);
    const bool fixed = magnitude == 0 || (magnitude >= 1e-4 && magnitude < 1e16);
    std::array<char, 32> buffer{};
    const auto result =
        std::to_chars(buffer.data(), buffer.data() + buffer.size(), number,
                      fixed ? std::chars_format::fixed : std::chars_format::scientific);
    std::string text(buffer.data(), result.ptr);
    if (fixed && text.find('.') == std::string::npos)
        text += ".0";
    return text;
}

std::string formatXsdDouble(double number) {
    return std::isnan(number)   ? "NaN"
           : std::isinf(number) ? (number > 0 ? "INF" : "-INF")
                                : formatFloat(number);
}

double roundToDecimals(double number, int decimals) {
    constexpr int mostDecimals = 330; // No double is changed by rounding this far out.
    if (!std::isfinite(number) || decimals > mostDecimals)
        return number;
    std::array<char, 2 * std::size_t{mostDecimals}> buffer{};
    const auto result = std::to_chars(buffer.data(), buffer.data() + buffer.size(), number,
                                      std::chars_format::fixed, decimals);
    fast_float::from_chars(buffer.data(), result.ptr, number);
    return number;
}

} // namespace dltl::core
