// Places in a sheet, and the cells that are merged over several rows.
#pragma once

#include "table/xlsx/workbook.h"

namespace dltl::core {

struct CellPlace {
    std::size_t column = 0; ///< From 0.
    std::size_t row = 0;    ///< From 1.

    /// From `C7`. Throws a Failure.
    static CellPlace named(std::string_view name);
};

inline constexpr std::size_t sheetColumns = 16'384;
inline constexpr std::size_t sheetRows = 1'048'576;

/// `C`, for 2.
std::string columnLetters(std::size_t column);

/// The first column of a merged range, since one value is not that of several attributes.
struct MergedCells {
    CellPlace top;
    std::size_t lastRow = 0;
};

/// Sorted by their first row. Their list follows the rows, so this takes a pass over the sheet.
std::vector<MergedCells> mergedCellsOf(const Workbook& workbook, const Sheet& sheet, Job& job);

} // namespace dltl::core
