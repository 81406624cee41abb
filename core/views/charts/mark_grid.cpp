#include "views/charts/mark_grid.h"

#include "views/bar_scales.h"

#include <algorithm>
#include <cmath>

namespace dltl::core {

void VisibleRange::limitTo(int most) {
    count = std::min(total, std::max(most, 1));
    first = std::clamp(first, 0, total - count);
}

void VisibleRange::bringIntoView(int index) {
    first = std::clamp(first, std::max(index - count + 1, 0), index);
}

MarkGrid MarkGrid::of(const Chart& chart) {
    const auto marks = static_cast<int>(chart.marks.size());
    if (marks == 0)
        return {};
    const int columns = chart.form == ChartForm::Bars ? 1
                        : chart.form == ChartForm::HeatMap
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

VerdictFilter MarkGrid::verdictAt(const Chart& chart, int mark, const QPointF& point) const {
    const ChartMark& hit = chart.marks[mark];
    const bool isBar = chart.form == ChartForm::Bars;
    double place = isBar ? 100 * (point.x() - area.left()) / area.width()
                         : histogramTop(chart) * (area.bottom() - point.y()) / area.height();
    if (place < 0 || !(isBar || chart.form == ChartForm::Histogram))
        return VerdictFilter::All;
    for (const Outcome verdict : allOutcomes) {
        place -= isBar ? barPercent(hit, verdict) : static_cast<double>(hit.tally.of(verdict));
        if (place < 0)
            return filterOf(verdict);
    }
    return VerdictFilter::All;
}

double MarkGrid::barPercent(const ChartMark& mark, Outcome verdict) const {
    return barLength(mark.tally, verdict, 100, std::min(200 / area.width(), 30.0));
}

QList<QPointF> MarkGrid::lineOf(const Chart& chart, Outcome outcome) const {
    const bool isRate = outcome == Outcome::Passed;
    // Where several marks share a pixel, their least and greatest are enough.
    const int step = std::max(1, static_cast<int>(1 / cellSize().width()));
    QList<QPointF> points;
    for (int start = 0; start < columns.count; start += step) {
        QList<QPointF> together;
        for (int i = start; i < std::min(start + step, columns.count); ++i)
            if (const Tally& tally = chart.marks[columns.first + i].tally;
                (isRate ? tally.decided() : tally.total()) > 0)
                together.append(
                    {static_cast<double>(i),
                     100 * (isRate ? *tally.passRate() : outcomeShare(outcome, tally))});
        const auto [low, high] = std::ranges::minmax_element(together, {}, &QPointF::y);
        if (!together.isEmpty())
            points.append(*std::min(low, high));
        if (low != high)
            points.append(*std::max(low, high));
    }
    return points;
}

} // namespace dltl::core
