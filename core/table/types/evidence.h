// What the cells of a CSV column could be. Each thread gathers this for its part of the file.
#pragma once

#include "table/raw_table.h"

namespace dltl::core {

/// How many cells have some property, and the first of them.
struct CellCount {
    std::size_t count = 0;
    std::size_t line = 0;
    std::string text;
    std::string source; ///< The file, if there are several.

    explicit operator bool() const { return count > 0; }
    /// "line 3, 'x'"
    Diagnostic example() const;
    Place place() const { return {source, line}; }
};

struct Evidence {
    enum Property : std::size_t {
        Filled, ///< Neither empty nor a marker.
        Marker, ///< `NA`, `null` and the like.
        Boolean,
        Number,
        NotNumber,
        Fraction,  ///< A number that is not written as digits alone.
        PointOnly, ///< A number only if the decimal mark is a point.
        CommaOnly,
        EitherPoint, ///< `1.234`
        EitherComma, ///< `1,234`
        Code,        ///< `007`
        WithUnit,
        CertainDate,
        OrderedDate, ///< Day and month are numbers, before the year.
        DayFirstOnly,
        MonthFirstOnly,
        EitherOrder, ///< Both readings are dates, and differ.
        NotDate,
        ShortYear,
        Guarded, ///< Text behind the apostrophe that keeps a spreadsheet from running it.
        Rounded, ///< An id such as `1.23457E+15`.
        PropertyCount,
    };

    std::array<CellCount, PropertyCount> tallies;

    const CellCount& operator[](Property property) const { return tallies[property]; }

    /// An opaque column, such as the case id, is only looked at for what spreadsheets do to it.
    /// Leaves in `cells` the numbers or dates that it read, so that they are not read twice.
    static Evidence of(const RawTablePart& part, CellPart& cells, bool isOpaque);
    void append(const Evidence& later, std::size_t linesBefore, const std::string& source);
};

bool isMissingMarker(std::string_view cell);

} // namespace dltl::core
