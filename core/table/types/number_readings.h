// Numbers as spreadsheets write them in different countries.
#pragma once

#include <optional>
#include <string_view>

namespace dltl::core {

/// The ways to read one text. `1,5` and `1.234,5` have one, `12` the same one twice, and `1,234`
/// two that differ.
struct NumberReadings {
    std::optional<double> withPoint;
    std::optional<double> withComma;
    bool isCode =
        false; ///< Digits that a number would change: `007`, a phone number, or more than 15.
};

/// Thousands may be set off by the other mark, a space or an apostrophe.
NumberReadings readNumber(std::string_view text);

} // namespace dltl::core
