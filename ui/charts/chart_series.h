// The bars, lines and scales of a chart, as Qt Charts draws them.
#pragma once

#include "charts/mark_grid.h"

class QChart;
class QPalette;

namespace dltl::ui {

/// A line's scale reaches a little past 0% and 100%, so that a dot there is whole.
inline constexpr double lineOverhang = 4;

/// Replaces the series with those of the marks in view. No text of the user's goes in, since Qt
/// Charts reads labels as HTML.
void fillChart(QChart& target, const core::Chart& chart, const MarkGrid& grid,
               const QPalette& palette);

/// The length of a part of a bar. One that is not nothing is at least two pixels long.
double barPercent(core::Outcome verdict, const core::ChartMark& mark, const MarkGrid& grid);

/// The top of a histogram's scale, in traces.
double histogramTop(const core::Chart& chart);

} // namespace dltl::ui
