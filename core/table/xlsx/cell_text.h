// A workbook stores dates, times and percentages as numbers, which only their format tells apart.
// This turns each into text that reads back in one way only.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace dltl::core {

struct NumberFormat {
    enum class Kind : std::uint8_t { Number, Percent, Day, DayAndTime, Time, Duration };

    Kind kind = Kind::Number;
    std::size_t digits = 0; ///< That a whole number is padded to, as by `00000`.
    std::string currency;

    /// From a code such as `dd/mm/yyyy hh:mm`.
    static NumberFormat ofCode(std::string_view code);
    /// One of those that a workbook uses without defining it.
    static NumberFormat builtIn(std::size_t id);
};

/// How a number with a fraction is written.
enum class DecimalStyle : std::uint8_t {
    AsShown,    ///< For a column of text.
    ClearPoint, ///< 1.234 gets a further 0, so that it cannot be taken for a thousand.
    Comma,
};

/// Replaces a number, as the file has it, with its text. False if it is no number.
bool spellNumber(std::string& cell, const NumberFormat& format, bool countsFrom1904,
                 DecimalStyle style);

/// The same for a cell that holds an ISO date, as those of strict workbooks do.
void spellIsoDate(std::string& cell, const NumberFormat& format);

/// Replaces each `_x000D_` with its character.
void unescapeCell(std::string& text);

} // namespace dltl::core
