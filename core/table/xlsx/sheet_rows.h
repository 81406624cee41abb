// The rows of one sheet, as text.
#pragma once

#include "table/xlsx/merged_cells.h"

namespace dltl::core {

struct SheetRow {
    std::size_t number = 0;
    std::vector<std::string> cells; ///< From column A. It may go on past the last with content.
    bool isHidden = false;
    bool hasMergedValue = false; ///< From a row above.
    // Columns. The cells of the first two lists are empty.
    std::vector<std::size_t> errors;
    std::vector<std::size_t> uncomputed; ///< With a formula, but no saved value.
    /// With a formula whose saved 0 may be the placeholder of a program that computes none.
    std::vector<std::size_t> zeros;
};

struct SheetReading {
    std::span<const MergedCells> merged;
    std::vector<DecimalStyle> styles; ///< From column A; further ones are as shown.
    bool trims = true;
    /// Is given each row that has content of its own, and returns whether to go on.
    std::function<bool(const SheetRow&)> take;
};

struct SheetNotes {
    std::vector<bool> hiddenColumns = std::vector<bool>(sheetColumns);
    bool hasComputedFormula = false; ///< One with a saved value other than 0.
};

SheetNotes readSheetRows(const Workbook& workbook, const Sheet& sheet, const SheetReading& reading,
                         Job& job);

} // namespace dltl::core
