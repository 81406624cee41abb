// Cells that are still text, because a column's type is known only at the end of an XES or CSV
// file. They stay in the parts in which threads read them, so that a column of numbers or dates
// never pays for one dictionary of all its texts.
#pragma once

#include "base/job.h"
#include "base/string_pool.h"
#include "log/import.h"

#include <functional>

namespace dltl::core {

/// One column of one part of the file. Code 0 is the empty cell.
struct CellPart {
    CellPart() { texts.intern({}); }

    StringPool texts;
    std::vector<StringPool::Code> codes; ///< Rows past its end are empty.
    std::vector<std::uint32_t> lines;    ///< Of each cell; empty if those of the rows serve.
};

struct SheetPart {
    std::vector<CellPart> columns;       ///< Columns past its end are empty.
    std::vector<std::uint32_t> rowLines; ///< Counted from after `linesBefore`.
    std::size_t linesBefore = 0;

    std::size_t lineOf(const CellPart& cells, std::size_t row) const {
        return linesBefore + (cells.lines.empty() ? rowLines : cells.lines)[row];
    }
};

struct ColumnRule {
    ColumnType type = ColumnType::Text;
    /// The value of a cell that is not empty, pointing into the cell and the arena; None for a
    /// missing value; nothing if it is unreadable. Threads call it at once.
    std::function<std::optional<Value>(std::string_view, Arena&)> decode;
    std::string adviceIfMostFail; ///< If given, that many unreadable cells stop the load.
    std::size_t prefixLength = 0; ///< What to leave off an unreadable cell when it is shown.
};

struct Sheet {
    std::vector<std::string> names;
    std::vector<SheetPart> parts;
    std::size_t rowCount = 0;

    /// Throws a Failure past the limit on events.
    void add(SheetPart part);

    /// A column for each rule, with rows in file order. Unreadable cells become missing, and are
    /// reported. It uses up the cells.
    std::vector<Column> buildColumns(const std::vector<ColumnRule>& rules, int threads, Job& job,
                                     ImportReport& report);

    /// The lines of the rows for which `isWanted` holds.
    Occurrences rowsWhere(const std::function<bool(std::size_t)>& isWanted) const;
};

} // namespace dltl::core
