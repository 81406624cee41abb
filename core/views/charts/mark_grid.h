// Where a chart's marks lie. Every form is a grid: bars are one column, and a line is one row.
#pragma once

#include "report/chart.h"
#include "report/trace_rows.h"

#include <QList>
#include <QRectF>

#include <array>

namespace dltl::core {

/// Those that the pass rate leaves out.
inline constexpr std::array undecidedOutcomes = {Outcome::NotApplicable, Outcome::Pending,
                                                 Outcome::Unknown};

inline double outcomeShare(Outcome outcome, const Tally& tally) {
    return static_cast<double>(tally.of(outcome)) / static_cast<double>(tally.total());
}

/// A line's scale reaches a little past 0% and 100%, so that a dot there is whole.
inline constexpr double lineOverhang = 4;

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

    static MarkGrid of(const Chart& chart);

    int markOf(int row, int column) const { return row * columns.total + column; }
    QSizeF cellSize() const { return {area.width() / columns.count, area.height() / rows.count}; }
    QRectF cellOf(int row, int column) const;
    QRectF cellOf(int mark) const { return cellOf(mark / columns.total, mark % columns.total); }
    bool shows(int mark) const;

    /// The nearest in view.
    int columnAt(double x) const;
    /// The label of a bar, to the left of the area, counts as the bar.
    std::optional<int> markAt(const QPointF& point) const;
    /// That of the part of the mark's bar which is at the point; all if there is none.
    VerdictFilter verdictAt(const Chart& chart, int mark, const QPointF& point) const;

    /// The length of a part of a bar. One that is not nothing is at least two pixels long.
    double barPercent(const ChartMark& mark, Outcome verdict) const;
    /// For the columns in view, the percentage of traces with the outcome or, for Passed, the pass
    /// rate.
    QList<QPointF> lineOf(const Chart& chart, Outcome outcome) const;
};

} // namespace dltl::core
