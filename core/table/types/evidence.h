// What the cells of a CSV column could be. Each thread gathers this for its part of the file.
#pragma once

#include "table/raw_table.h"
#include "table/types/amounts.h"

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
        WithUnit,    ///< A currency or a percent sign.
        CertainDate,
        OrderedDate, ///< Day and month are numbers, before the year.
        DayFirstOnly,
        MonthFirstOnly,
        EitherOrder, ///< Both readings are dates, and differ.
        NotDate,
        ShortYear,
        MayStartWithYear, ///< `13.03.24`, unlike `3/13/24`.
        NotYearFirst,     ///< Of the dates with a short year and no month's name.
        OnlyYearFirst,
        Dotted,           ///< `13.03.2024`
        UndottedDayFirst, ///< `13/03/2024`
        UndottedEither,
        BareDay,     ///< A date without a time.
        UnclearZone, ///< `IST`
        ZeroDate,    ///< `00000000`
        Guarded,     ///< Text behind the apostrophe that keeps a spreadsheet from running it.
        Rounded,     ///< An id such as `1.23457E+15`.
        PropertyCount,
    };

    std::array<CellCount, PropertyCount> tallies;
    /// What else the cells have had, as sets.
    struct Seen {
        Units units = 0;
        std::uint32_t firstParts = 0; ///< Of the dates that `MayStartWithYear`.
        std::uint32_t lastParts = 0;

        void operator|=(const Seen& other) {
            units |= other.units;
            firstParts |= other.firstParts;
            lastParts |= other.lastParts;
        }
    } seen;

    const CellCount& operator[](Property property) const { return tallies[property]; }

    std::size_t dateCount() const {
        const std::size_t dates = tallies[CertainDate].count + tallies[OrderedDate].count;
        return dates > 0 ? dates + tallies[ZeroDate].count : 0;
    }
    /// A few strays among numbers or dates are mistakes. More than that, and the column is text.
    bool nearlyAll(std::size_t count) const {
        return count > 0 && 10 * count >= 9 * tallies[Filled].count;
    }
    bool most(std::size_t count) const { return 2 * count > tallies[Filled].count; }

    /// A column of names, such as the case id, is only looked at for what spreadsheets do to it.
    /// Leaves in `cells` the numbers or dates that it read, so that they are not read twice.
    static Evidence of(const RawTablePart& part, CellPart& cells, bool holdsNames);
    void append(const Evidence& later, std::size_t linesBefore, const std::string& source);
};

/// Gathers the evidence of a column's shared dictionary, and examines each of its texts only once.
class SharedEvidence {
public:
    /// `codes` are for the rows of the part.
    Evidence of(const RawTablePart& part, std::span<const StringPool::Code> codes,
                const StringPool& texts, bool holdsNames);

private:
    std::vector<std::uint32_t> properties_ = {0}; ///< For each code, as a set.
    std::uint32_t anyProperties_ = 0;
};

/// Blank, `NA`, `null`, `-` and the like, in any letter case.
bool isMissingMarker(std::string_view cell);

} // namespace dltl::core
