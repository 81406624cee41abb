// Cells that are still text, because a column's type is known only at the end of an XES or CSV
// file. They stay in the parts in which threads read them, so that a column of numbers or dates
// never pays for one dictionary of all its texts.
#pragma once

#include "base/job.h"
#include "base/string_pool.h"
#include "table/import_report.h"
#include "table/table.h"

#include <functional>

namespace dltl::core {

/// The commonest ways to read a cell, whose results are worth keeping.
enum class UsualReading : std::uint8_t { None, NumberWithPoint, CertainDate };

/// One column of one part of the file. Code 0 is the empty cell.
struct CellPart {
    CellPart() { texts.intern({}); }

    /// Stops looking for repeats in a column, such as the time, that has shown few.
    StringPool::Code codeOf(std::string_view cell) {
        const bool isMostlyDistinct = texts.size() > 200 && 4 * texts.size() > 3 * codes.size();
        return cell.empty() ? 0 : isMostlyDistinct ? texts.append(cell) : texts.intern(cell);
    }

    StringPool texts;
    std::vector<StringPool::Code> codes; ///< Rows past its end are empty.
    std::vector<std::uint32_t> lines;    ///< Of each cell; empty if those of the rows serve.
    /// The reading that all the texts had while the column's type was being guessed, if any, and
    /// its result for each code.
    UsualReading reading = UsualReading::None;
    std::vector<double> numbers;
    Offsets offsets;
};

struct RawTablePart {
    std::vector<CellPart> columns;       ///< Columns past its end are empty.
    std::vector<std::uint32_t> rowLines; ///< Counted from after `linesBefore`.
    std::size_t linesBefore = 0;
    std::string source; ///< The file, if there are several.

    std::size_t lineOf(const CellPart& cells, std::size_t row) const {
        return linesBefore + (cells.lines.empty() ? rowLines : cells.lines)[row];
    }
};

struct ColumnRule {
    ColumnType type = ColumnType::Text;
    /// The value of a cell that is not empty, pointing into the cell and the arena; None for a
    /// missing value; nothing if it is unreadable. Threads call it at once.
    std::function<std::optional<Value>(std::string_view, Arena&)> decode;
    std::optional<Diagnostic> adviceIfMostFail; ///< If set, the load fails when most cells do.
    std::size_t prefixLength = 0; ///< What to leave off an unreadable cell when it is shown.
    UsualReading sameAs = UsualReading::None; ///< A kept reading that can replace `decode`.
    // For the fields of Column with these names.
    bool holdsOnlyDays = false;
    bool hasBareDays = false;
    std::string unit;
};

/// Throws a Failure past the limits on columns and cells.
void checkTableSize(std::size_t rows, std::size_t columns);

struct RawTable {
    std::vector<std::string> names;
    std::vector<RawTablePart> parts;
    std::size_t rowCount = 0;
    RowLines lines;

    void add(RawTablePart part);

    /// A column for each rule, with rows in file order. Unreadable cells become missing, and are
    /// reported. It uses up the cells.
    std::vector<Column> buildColumns(const std::vector<ColumnRule>& rules, int threads, Job& job,
                                     ImportReport& report);
};

} // namespace dltl::core
