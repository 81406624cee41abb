// Numbers and truth values read, rounded and printed as Python does it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace dltl::core {

/// `float(text)` for trimmed ASCII text: `1e3`, `+1`, `1_000`, `inf` and `nan` are numbers.
std::optional<double> parseFloat(std::string_view text);

/// `true` or `false`, in any letter case.
std::optional<bool> parseBool(std::string_view text);

/// The digits without the underscores that Python allows between them; nothing if one is misplaced.
std::optional<std::string> withoutDigitSeparators(std::string_view text);

/// `repr(number)`: the shortest text that reads back to the same number.
std::string formatFloat(double number);
/// The same, with `NaN` and `INF` as XML Schema spells them.
std::string formatXsdDouble(double number);

/// `round(number, decimals)` for `decimals` >= 0.
double roundToDecimals(double number, int decimals);

} // namespace dltl::core
