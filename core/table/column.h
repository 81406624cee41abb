// One attribute of all events.
#pragma once

#include "base/bit_vector.h"
#include "table/offsets.h"
#include "table/value.h"

#include <array>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace dltl::core {

enum class ColumnType {
    Number,
    Integer,
    Date, ///< Seconds since 1970 UTC.
    // The types from here on are coded.
    Atom,
    Text,
    Boolean,
    Set,
    Dictionary,
    Mixed, ///< An XES attribute of several types, or with attributes nested in it.
};

/// The type's letter in the header of a .mod file and in the banner.
constexpr char letterOf(ColumnType type) {
    return "nnnasb@$s"[static_cast<std::size_t>(type)];
}

constexpr std::string_view describe(ColumnType type) {
    constexpr auto words = std::to_array<std::string_view>(
        {"a number", "an integer", "a date", "an atom", "text", "true or false", "a set",
         "a dictionary", "its declared type"});
    return words[static_cast<std::size_t>(type)];
}

class Pseudonyms;
class TimeZone;

/// What can be read off a date in local time. Each is the method of `Moment` with that name.
enum class DatePart { Clock, Date, Weekday, Hour };

double localPart(Moment moment, DatePart part);

using Spellings = std::map<std::string, std::string, std::less<>>;

inline constexpr std::uint64_t noCell = ~std::uint64_t{0};

/// Numbers are stored as they are. Any other cell is a code into the column's distinct values.
struct Column {
    std::string name;
    ColumnType type = ColumnType::Text;

    std::vector<double> numbers;
    std::vector<std::uint32_t> codes;
    std::vector<Value> values; ///< None for a missing value, or for no atom.
    BitVector missing;         ///< The events with no value; of size 0 if there are none.
    std::vector<std::string_view> xesCells; ///< Of a Mixed column: each value as the file had it.
    std::shared_ptr<const Arena> storage;   ///< What `values` and `xesCells` point into.

    bool isDerived = false; ///< Worked out from others, and no attribute of the file.

    /// An XES event attribute, even if it is named as those of traces are.
    bool isOfEvents = false;
    bool hasMixedDates = false; ///< Mixed, but each value is a date.

    bool holdsOnlyDays = false; ///< Every date was written without a time.
    bool hasBareDays = false; ///< Some date was written without a time, and is stored as midnight.
    bool hadOffsets = true;   ///< If not, the file gave clock times alone, and a zone placed them.
    /// Other spellings that the file had, each with the one that stands for it in `values`.
    std::shared_ptr<const Spellings> spellings;
    std::string unit; ///< The currency that its numbers were written with, or `%`.

    std::shared_ptr<const Pseudonyms> pseudonyms; ///< What is shown in place of its people.

    Offsets offsets;                      ///< Of a Date column. A Mixed one has them in `values`.
    std::shared_ptr<const TimeZone> zone; ///< That of its dates, if the user named one.
    const Column* partOf = nullptr;       ///< Set if `EventLog::datePart` made it.
    DatePart part = DatePart::Clock;

    /// With its distinct values, but no rows.
    Column withoutCells() const;
    /// The attribute of the log that it is, or is a part of.
    const Column& source() const { return partOf != nullptr ? *partOf : *this; }
    /// Nothing where the event has no date.
    std::optional<Moment> momentAt(EventIndex event) const;
    /// Of a Date column.
    template <typename Test>
    bool anyDate(const Test& test) const {
        for (EventIndex row = 0; row < numbers.size(); ++row)
            if (const std::optional<Moment> date = momentAt(row); date && test(*date))
                return true;
        return false;
    }
    /// For an instant that is no cell: with the zone's offset, or else with that of the nearest
    /// cell, which may take a scan of the column.
    Moment momentNear(double instant) const;
    /// The same for a time on the clock.
    Moment whenClocksShow(double clock) const;

    /// The text itself, unless it is one of the other `spellings`.
    std::string_view shownSpelling(std::string_view text) const;

    bool mixesDaysAndTimes() const { return hasBareDays && !holdsOnlyDays; }
    bool holdsDates() const { return type == ColumnType::Date || hasMixedDates; }
    bool isCoded() const { return type > ColumnType::Date; }
    std::size_t rowCount() const { return isCoded() ? codes.size() : numbers.size(); }
    bool hasMissing() const { return missing.size() > 0; }
    /// A coded cell must have the code of None already.
    void setMissing(std::size_t row);

    /// Equal for two rows if their cells are; `noCell` for a missing one.
    std::uint64_t keyAt(std::size_t row) const;

    Value at(EventIndex event) const {
        if (isCoded())
            return values[codes[event]];
        if (hasMissing() && missing[event])
            return {};
        return type == ColumnType::Integer ? Value::ofInt(static_cast<std::int64_t>(numbers[event]))
                                           : Value::ofFloat(numbers[event]);
    }
};

} // namespace dltl::core
