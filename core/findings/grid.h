// Rows of typed cells, which the console, files, workbooks and the report each show in their way.
#pragma once

#include "calendar/moment.h"

#include <span>
#include <string>
#include <vector>

namespace dltl::core {

struct GridCell {
    enum class Type : std::uint8_t { Empty, Text, Number, Count, Amount, Share, Time, Day, Truth };

    Type type = Type::Empty;
    std::string text;
    double number = 0; ///< Also the instant of a time or a day.
    Offset offset = noOffset;

    static GridCell ofText(std::string text) {
        return {text.empty() ? Type::Empty : Type::Text, std::move(text)};
    }
    static GridCell ofCount(std::size_t count) {
        return {Type::Count, {}, static_cast<double>(count)};
    }
    /// Empty if `whole` is 0.
    static GridCell ofShare(std::size_t part, std::size_t whole);

    Moment moment() const { return {number, offset}; }
    bool isFigure() const { return type >= Type::Number && type <= Type::Share; }
};

using GridRow = std::vector<GridCell>;

struct Grid {
    std::string title;
    std::vector<std::string> headings;
    std::vector<GridRow> rows;
    std::string note;

    /// Drops the columns whose cells are all empty.
    void dropEmptyColumns();
};

bool holdsFigures(std::span<const GridRow> rows, std::size_t column);

/// For people.
std::string shownText(const GridCell& cell);
/// For programs: numbers in full, and times as ISO 8601 has them.
void appendExact(std::string& out, const GridCell& cell);
/// An object on one line, with its keys in order. `keys` are from `jsonKeysOf`.
void appendJson(std::string& out, const std::vector<std::string>& keys, const GridRow& row);
std::vector<std::string> jsonKeysOf(const std::vector<std::string>& headings);

} // namespace dltl::core
