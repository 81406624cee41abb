#include "logic/charts/mark_grid.h"

#include <cmath>

namespace dltl::ui {

void VisibleRange::limitTo(int most) {
    count = std::min(total, std::max(most, 1));
    first = std::clamp(first, 0, total - count);
}

void VisibleRange::bringIntoView(int index) {
    first = std::clamp(first, std::max(index - count + 1, 0), index);
}

MarkGrid MarkGrid::of(const core::Chart& chart) {
    const auto marks = static_cast<int>(chart.marks.size());
    if (marks == 0)
        return {};
    const int columns = chart.form == core::ChartForm::Bars ? 1
                        : chart.form == core::ChartForm::HeatMap
                            ? static_cast<int>(chart.columnLabels.size())
                            : marks;
    return {{marks / columns, 0, marks / columns}, {columns, 0, columns}};
}

QRectF MarkGrid::cellOf(int row, int column) const {
    const QSizeF size = cellSize();
    return {area.topLeft() + QPointF((column - columns.first) * size.width(),
                                     (row - rows.first) * size.height()),
            size};
}

bool MarkGrid::shows(int mark) const {
    return columns.total > 0 && mark >= 0 && rows.holds(mark / columns.total) &&
           columns.holds(mark % columns.total);
}

int MarkGrid::columnAt(double x) const {
    const double place = std::floor((x - area.left()) / cellSize().width());
    return columns.first + static_cast<int>(std::clamp<double>(place, 0, columns.count - 1));
}

std::optional<int> MarkGrid::markAt(const QPointF& point) const {
    constexpr double reach = 6; // A point of a line at 0% or 100% lies on the area's edge.
    const bool isBeside = point.x() < area.left() || point.x() > area.right();
    const double slack = rows.total == 1 ? reach : 0;
    if (rows.count == 0 || area.isEmpty() || point.y() < area.top() - slack ||
        point.y() >= area.bottom() + slack || (isBeside && columns.total > 1))
        return std::nullopt;
    const int row = static_cast<int>((point.y() - area.top()) / cellSize().height());
    return markOf(rows.first + std::clamp(row, 0, rows.count - 1), columnAt(point.x()));
}

} // namespace dltl::ui
