// Numbers as accountants write them: with a currency or a percent sign, a minus behind, or in
// brackets.
#pragma once

#include "table/types/number_readings.h"

#include <cstdint>
#include <string>
#include <vector>

namespace dltl::core {

/// A bit for each currency, and one for percent.
using Units = std::uint64_t;
inline constexpr Units percentUnit = 1;

struct Amount {
    NumberReadings number; ///< `5%` is 0.05, as in a spreadsheet.
    Units unit = 0;
};

/// `$1,200.00`, `12 €`, `EUR -3`, `5%`, `12,00-`, `(12.00)`, or a plain number.
std::optional<Amount> readAmount(std::string_view text);

/// Their ISO codes, or `%`.
std::vector<std::string> namesOfUnits(Units units);

} // namespace dltl::core
