// What the cells of a view's table say and how they stand out, whoever paints them.
#pragma once

#include "analysis/outcomes.h"

#include <functional>

namespace dltl::core {

/// None is for what has no truth, or none yet.
enum class Truth { True, False, None, Pending, Unknown };

/// Not applicable has the grey dot, since it shows nothing.
Truth markOf(Outcome outcome);
std::string iconNameOf(Severity severity);

/// The window has the same cells with Qt's strings.
template <typename Text>
struct StyledCell {
    enum Style {
        Plain = 0,
        Number = 1,
        Code = 2,
        Muted = 4,
        Bold = 8,
        MarkOnly = 16,
        Small = 32,
        KeepsEnd = 64, ///< Is cut in the middle, since its end tells it from its neighbours.
        Link = 128,
        Wraps = 256, ///< Over two lines, or three in a heading.
    };

    Text text;
    int style = Plain;
    Text tip; ///< Plain text. Without one, the cell's own text is shown if it does not fit.
    Text icon;
    Text lead;  ///< A muted number before the text.
    Text aside; ///< Muted words after the text.
    std::optional<Truth> mark;
    std::optional<Truth> tint;
    std::optional<Tally> share; ///< Drawn as a bar.
    /// From 0 to 1, in the colour of `tint` or else in none of an outcome's.
    std::optional<double> bar;
    std::optional<double> value; ///< What it sorts by, if not its text.

    bool is(Style wanted) const { return (style & wanted) != 0; }
};

using TextCell = StyledCell<std::string>;
using TextCells = std::vector<TextCell>;

/// A dash for none. Unless `style` says otherwise, any other count is a link.
TextCell cellOfCount(std::size_t count, int style = TextCell::Link);
/// The percentage, with a bar.
TextCell cellOfShare(std::size_t part, std::size_t whole, std::optional<Truth> colour = {});
TextCell cellOfPassRate(const Tally& tally);

/// Its cells are made when they are asked for. So what a function is given by reference must
/// outlive the table that it returns.
struct CellTable {
    TextCells headers;
    std::size_t rowCount = 0;
    std::function<TextCell(int row, int column)> cellAt;
    std::vector<int> hiddenColumns; ///< They are still copied and exported.

    void hideIf(bool isHidden, int column) {
        if (isHidden)
            hiddenColumns.push_back(column);
    }
};

/// It owns its cells.
CellTable tableOfRows(TextCells headers, std::vector<TextCells> rows);

} // namespace dltl::core
