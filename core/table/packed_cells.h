// Plain numbers and ISO dates without their text, which is most of their size. A byte for each cell
// says how it was written, so that the very text can be had again if the column turns out to need
// another reading.
#pragma once

#include "table/cell_part.h"

#include <span>

namespace dltl::core {

class TimeZone;

/// How a cell was written. 0 is the empty cell. Cells of one form give the same `Evidence`.
using CellForm = std::uint8_t;

/// Everything is by row.
struct PackedCells {
    UsualReading reading = UsualReading::None;
    std::vector<double> numbers;
    std::vector<CellForm> forms;
    Offsets offsets;

    /// Takes cells for as long as they are empty, or plain and of the kind of the others. Returns
    /// how many.
    std::size_t add(std::span<const std::string_view> cells);
    // For a source that has types. NaN is an empty cell. After false, the cells are of no use.
    bool setNumbers(std::vector<double> values);
    /// `zone` may be null.
    bool setDates(std::vector<double> instants, bool haveTimes, const TimeZone* zone);
    /// With the first cell of each form in place of all the others, which is enough to examine.
    CellPart examples() const;
};

// The text of what `setNumbers` and `setDates` take, or refuse.
std::string numberCellText(double number);
std::string dateCellText(Moment moment, bool hasTime);

CellPart unpackCells(UsualReading reading, std::span<const double> numbers,
                     std::span<const CellForm> forms, const Offsets& offsets);

} // namespace dltl::core
