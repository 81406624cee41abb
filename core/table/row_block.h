// Neighbouring rows of a source, which one thread takes in and examines.
#pragma once

#include "table/raw_column.h"
#include "table/types/evidence.h"

#include <atomic>
#include <span>

namespace dltl::core {

/// The columns of one source.
struct RowShape {
    std::vector<std::string> header; ///< Up to the last column that has a name.
    std::vector<Expected> expected;  ///< One for each column.
    /// For each column, whether its latest rows had many texts, most of them from earlier rows. A
    /// dictionary for each block is then wasted. It changes while threads fill blocks.
    std::vector<std::atomic<bool>> repeatsEarlierTexts;
};

class RowBlock {
public:
    /// It copies all cells.
    explicit RowBlock(const RowShape& shape);
    /// It only points to cells that lie in `sourceText`, which must last until the block is added.
    RowBlock(const RowShape& shape, std::string_view sourceText);

    /// Cells that the row lacks are empty; any past the last column must be so.
    /// A row that repeats the header is skipped, and reported.
    void add(std::span<const std::string_view> cells, std::size_t line);
    /// Makes room for about so many rows.
    void reserve(std::size_t rows);
    /// In place of `add`, for a source that has columns: so many rows, on the lines from 1.
    void setRowCount(std::size_t count);
    /// Null if the column is given as views, or holds names, which are always text.
    PackedCells* packedCells(std::size_t column) {
        return packed_[column] ? &*packed_[column] : nullptr;
    }
    /// Null unless the column is best given as views, which must stay valid until the block is
    /// added.
    std::vector<HashedText>* cellViews(std::size_t column) {
        return views_[column] ? &*views_[column] : nullptr;
    }
    /// In place of the packed cells or the views.
    void setTexts(std::size_t column, CellPart cells);
    /// Likewise, for a column with few texts. It is called when the block is added.
    void setCoder(std::size_t column, CellCoder coder);
    /// Examines the cells, after the last row.
    void close();

    std::size_t rowCount() const { return rows_.rowLines.size(); }

private:
    friend class TableBuilder;

    void storeWaitingRows();

    const RowShape* shape_;
    std::string_view sourceText_;
    bool mayPointToCells_ = false;
    /// The latest rows, column by column: storing a cell at a time would miss the cache in wide
    /// tables.
    std::vector<std::string_view> waiting_;
    std::size_t waitingRows_ = 0;
    std::unique_ptr<Arena> copies_ =
        std::make_unique<Arena>(); ///< Of waiting cells that do not last.
    RawTablePart rows_;
    std::vector<Evidence> evidence_;
    std::vector<std::optional<PackedCells>> packed_; ///< For a column, in place of its texts.
    std::vector<std::optional<std::vector<HashedText>>> views_; ///< Likewise.
    std::vector<CellCoder> coders_;                             ///< Likewise.
    Occurrences repeatedHeaders_;
};

} // namespace dltl::core
