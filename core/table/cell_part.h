// The cells that one thread has read, as text.
#pragma once

#include "base/string_pool.h"
#include "table/offsets.h"

#include <algorithm>

namespace dltl::core {

/// The commonest ways to read a cell, whose results are worth keeping.
enum class UsualReading : std::uint8_t { None, NumberWithPoint, CertainDate };

/// One column of one part of the file. Code 0 is the empty cell.
struct CellPart {
    CellPart() { texts.intern({}); }

    /// Stops looking for repeats in a column, such as the time, that has shown few.
    StringPool::Code codeOf(std::string_view cell) {
        return cell.empty() ? 0 : isMostlyDistinct() ? texts.append(cell) : texts.intern(cell);
    }

    /// Appends a row for each cell. Whether to look for repeats is decided once for all of them.
    void add(std::span<const std::string_view> cells) {
        const bool appends = isMostlyDistinct();
        codes.resize(codes.size() + cells.size());
        std::ranges::transform(cells, codes.end() - std::ssize(cells), [&](std::string_view cell) {
            return appends && !cell.empty() ? texts.append(cell) : texts.intern(cell);
        });
    }

    bool isMostlyDistinct() const {
        return texts.size() > 200 && 4 * texts.size() > 3 * codes.size();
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

    std::size_t lineOf(const CellPart& cells, std::size_t row) const {
        return linesBefore + (cells.lines.empty() ? rowLines : cells.lines)[row];
    }
};

} // namespace dltl::core
