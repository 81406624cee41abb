// Which sheet of a workbook holds the table, and where in it that is.
#pragma once

#include "table/header.h"
#include "table/xlsx/merged_cells.h"

namespace dltl::core {

struct SheetLayout : SourceStart {
    const Sheet* sheet = nullptr;
    std::size_t firstColumn = 0;
    std::vector<MergedCells> merged;
};

/// That of the sheet with this name or, if it is empty, of the only one that fits the guide.
/// Throws a Failure that names the sheets.
SheetLayout layoutOfWorkbook(const Workbook& workbook, const std::string& sheetName,
                             const TableGuide& guide, Job& job);

} // namespace dltl::core
