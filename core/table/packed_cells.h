// Plain numbers and ISO dates without their text, which is most of their size. A byte for each cell
// says how it was written, so that the very text can be had again if the column turns out to need
// another reading.
#pragma once

#include "table/cell_part.h"

#include <span>

namespace dltl::core {

/// How a cell was written. 0 is the empty cell. Cells of one form give the same `Evidence`.
using CellForm = std::uint8_t;

/// Everything is by row.
struct PackedCells {
    UsualReading reading = UsualReading::None;
    std::vector<double> numbers;
    std::vector<CellForm> forms;
    Offsets offsets;

    /// False, and no change, unless the cell is empty or plain and of the kind of the others.
    bool add(std::string_view cell);
    // The same for a source that has types. NaN is an empty cell.
    bool addNumber(double number);
    bool addDate(Moment moment, bool hasTime);
    /// With the first cell of each form in place of all the others, which is enough to examine.
    CellPart examples() const;

private:
    void append(Moment value, CellForm form);
};

// The text of what `addNumber` and `addDate` take, or refuse.
std::string numberCellText(double number);
std::string dateCellText(Moment moment, bool hasTime);

CellPart unpackCells(UsualReading reading, std::span<const double> numbers,
                     std::span<const CellForm> forms, const Offsets& offsets);

} // namespace dltl::core
