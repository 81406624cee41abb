// One column of an Arrow stream, as the cells that a file of the same table would have.
#pragma once

#include "calendar/time_zone.h"
#include "table/arrow/abi.h"
#include "table/arrow/text_cache.h"
#include "table/packed_cells.h"

namespace dltl::core {

class ArrowColumn {
public:
    /// Throws a Failure for a time zone that is not known.
    explicit ArrowColumn(const ArrowSchema& schema);

    /// False for lists, structures and the like.
    bool isReadable() const { return kind_ != Kind::Other; }
    /// Empty if it has none.
    const std::string& zoneName() const { return zoneName_; }
    bool holdsTexts() const { return kind_ == Kind::Text || kind_ == Kind::TextView; }
    /// Not categories, which are numbers into a dictionary.
    bool holdsPlainTexts() const { return holdsTexts() && !indices_; }
    bool holdsNumbers() const { return kind_ >= Kind::Signed && kind_ <= Kind::Duration; }

    /// Takes these rows of the array. False, and `cells` is of no use, unless all are plain
    /// numbers or dates.
    bool pack(const ArrowArray& array, std::int64_t first, std::int64_t end,
              PackedCells& cells) const;
    /// If it holds texts: writes the code that each has, or gets, in `texts`.
    void internInto(StringPool& texts, TextCache& cache, const ArrowArray& array,
                    std::int64_t first, std::int64_t end, StringPool::Code* codes) const;
    /// Throws a Failure for text that is not UTF-8.
    CellPart copyAsTexts(const ArrowArray& array, std::int64_t first, std::int64_t end) const;

private:
    enum class Kind : std::uint8_t {
        Other,
        Null,
        Truth,
        Text,
        TextView,
        Bytes, ///< Of a fixed width, such as a UUID.
        Clock,
        Signed,
        Unsigned,
        Float,
        Decimal,
        Duration,
        Day,
        Instant,
    };

    void readFormat(std::string_view format);
    // For an array that itself holds the texts. A null is empty. `visit` also gets
    // the bytes that its buffer has from the text's start.
    void forEachText(const ArrowArray& array, std::int64_t first, std::int64_t end,
                     const auto& visit) const;
    // The same for one that may hold categories.
    void forEachCell(const ArrowArray& array, std::int64_t first, std::int64_t end,
                     const auto& visit) const;
    bool isNull(const ArrowArray& array, std::int64_t at) const;
    // In these, `at` includes the array's offset, and the cell is not null.
    std::int64_t integerAt(const ArrowArray& array, std::int64_t at) const;
    std::int64_t categoryAt(const ArrowArray& array, std::int64_t at) const;
    double numberAt(const ArrowArray& array, std::int64_t at) const;
    double instantAt(const ArrowArray& array, std::int64_t at) const;
    std::string_view textAt(const ArrowArray& array, std::int64_t at, std::string& scratch) const;

    Kind kind_ = Kind::Other;
    std::size_t width_ = 0;    ///< In bytes: of a value, or of a text's offsets.
    std::int64_t perUnit_ = 1; ///< Steps to a second.
    int scale_ = 0;            ///< Of a decimal.
    std::string zoneName_;
    std::shared_ptr<const TimeZone> zone_;
    std::shared_ptr<const ArrowColumn> indices_; ///< If the values are in a dictionary.
};

} // namespace dltl::core
