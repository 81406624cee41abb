// Where a chart's marks lie. Every form is a grid: bars are one column, and a line is one row.
#pragma once

#include "report/chart.h"

#include <QRectF>

namespace dltl::ui {

/// The rows or the columns that are in view.
struct VisibleRange {
    int total = 0;
    int first = 0;
    int count = 0;

    int end() const { return first + count; }
    bool holds(int index) const { return first <= index && index < end(); }

    /// Shows at most so many, and stays within the total.
    void limitTo(int most);
    void bringIntoView(int index);
};

struct MarkGrid {
    VisibleRange rows;
    VisibleRange columns;
    QRectF area;

    static MarkGrid of(const core::Chart& chart);

    int markOf(int row, int column) const { return row * columns.total + column; }
    QSizeF cellSize() const { return {area.width() / columns.count, area.height() / rows.count}; }
    QRectF cellOf(int row, int column) const;
    QRectF cellOf(int mark) const { return cellOf(mark / columns.total, mark % columns.total); }
    bool shows(int mark) const;

    /// The nearest in view.
    int columnAt(double x) const;
    /// The label of a bar, to the left of the area, counts as the bar.
    std::optional<int> markAt(const QPointF& point) const;
};

} // namespace dltl::ui
