// Neighbouring rows of a source, which one thread takes in and examines.
#pragma once

#include "table/types/evidence.h"

#include <span>

namespace dltl::core {

/// The columns of one source.
struct RowShape {
    std::vector<std::string> header; ///< Up to the last column that has a name.
    std::vector<Expected> expected;  ///< One for each column.
};

class RowBlock {
public:
    explicit RowBlock(const RowShape& shape);

    /// Copies the cells. Those that the row lacks are empty; any past the last column must be so.
    /// A row that repeats the header is skipped, and reported.
    void add(std::span<const std::string_view> cells, std::size_t line);
    /// Examines the cells, after the last row.
    void close();

    std::size_t rowCount() const { return rows_.rowLines.size(); }

private:
    friend class TableBuilder;

    const RowShape* shape_;
    RawTablePart rows_;
    std::vector<Evidence> evidence_;
    std::vector<std::optional<PackedCells>> packed_;
    Occurrences repeatedHeaders_;
};

} // namespace dltl::core
