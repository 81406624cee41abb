// Cells that have no type yet, because that is known only at the end of their source.
#pragma once

#include "base/job.h"
#include "table/raw_column.h"

namespace dltl::core {

/// Throws a Failure past the limits on columns and cells.
void checkTableSize(std::size_t rows, std::size_t columns);

/// Throws a Failure if the cell is not UTF-8 text.
void requireUtf8Cell(std::string_view cell);

struct RawTable {
    std::vector<std::string> names;
    std::vector<RawColumn> cells; ///< One for each name, once there are rows.
    std::size_t rowCount = 0;
    RowLines lines;

    /// Returns the first of the new rows, whose cells the caller then adds.
    std::size_t addRows(std::span<const std::uint32_t> rowLines, std::size_t linesBefore);
    void add(RawTablePart part);

    /// A column for each rule, with rows in file order. Unreadable cells become missing, and are
    /// reported. It uses up the cells.
    std::vector<Column> buildColumns(const std::vector<ColumnRule>& rules, int threads, Job& job,
                                     ImportReport& report);
};

} // namespace dltl::core
