// A column whose type is not known yet, since that takes the whole source. Each stretch of its rows
// is kept in whichever of three ways costs least, and any of them can become any type.
#pragma once

#include "table/packed_cells.h"
#include "table/table.h"

#include <functional>

namespace dltl::core {

struct ColumnRule {
    ColumnType type = ColumnType::Text;
    /// The value of a cell that is not empty, pointing into the cell and the arena; None for a
    /// missing value; nothing if it is unreadable. Threads call it at once.
    std::function<std::optional<Value>(std::string_view, Arena&)> decode;
    std::optional<Diagnostic> adviceIfMostFail; ///< If set, the load fails when most cells do.
    std::string_view (*faultIn)(std::string_view cell) =
        nullptr;                              ///< What to show of an unreadable one, if not all.
    UsualReading sameAs = UsualReading::None; ///< A kept reading that can replace `decode`.
    // For the fields of Column with these names.
    bool holdsOnlyDays = false;
    bool hasBareDays = false;
    std::string unit;
};

/// Writes the code that each of some cells has, or gets, in its column's dictionary.
using CellCoder = std::function<void(StringPool&, StringPool::Code*)>;

/// Stretches are added in the order of their rows. Rows that none covers are empty.
class RawColumn {
public:
    /// Keeps the part as it is, so that numbers and dates never pay for one dictionary of them all.
    /// Its own lines, if it has any, count from after `linesBefore`.
    void addOwn(std::size_t firstRow, CellPart cells, std::size_t linesBefore);
    /// Keeps only codes, into one dictionary. `likelyRows` is a guess at the table's final length.
    void addShared(std::size_t firstRow, const CellPart& cells, std::size_t likelyRows);
    /// The same for so many rows. Returns their codes.
    std::span<const StringPool::Code> addShared(std::size_t firstRow, std::size_t rowCount,
                                                const CellCoder& coder, std::size_t likelyRows);
    void addPacked(std::size_t firstRow, PackedCells cells, std::size_t likelyRows);

    const StringPool& sharedTexts() const { return texts_; }
    /// The texts that `addOwn` was given.
    std::vector<const StringPool*> ownTexts() const;

    /// Fills the column, and returns the cells that are unreadable. It uses up the cells.
    Occurrences build(const ColumnRule& rule, const RowLines& lines, int threads,
                      Column& column) &&;

private:
    struct Stretch {
        std::size_t firstRow = 0;
        std::size_t rowCount = 0;
        std::size_t start = 0; ///< In `codes_` if it is shared, or in `numbers_` if it is packed.
        UsualReading packedAs = UsualReading::None;
        Offsets offsets;
        std::unique_ptr<CellPart> own;
        std::size_t linesBefore = 0;

        bool isPacked() const { return packedAs != UsualReading::None; }
        bool isShared() const { return !own && !isPacked(); }
    };
    class Decoded;

    /// Of a stretch that is not shared.
    CellPart takeCells(Stretch& stretch) const;
    Occurrences buildNumbers(const ColumnRule& rule, const RowLines& lines, int threads,
                             Column& column);
    Occurrences buildCodes(const ColumnRule& rule, const RowLines& lines, Column& column);
    void shareAll(std::size_t rowCount);

    std::vector<Stretch> stretches_;
    StringPool texts_ = CellPart().texts;
    std::vector<StringPool::Code> codes_;
    std::vector<double> numbers_;
    std::vector<CellForm> forms_;
};

} // namespace dltl::core
