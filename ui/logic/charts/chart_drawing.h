// The bars, lines and scales of a chart, as Qt Charts draws them, and the labels that we draw.
#pragma once

#include "views/charts/chart_frame.h"

class QChart;
class QFont;
class QPainter;
class QPalette;

namespace dltl::ui {

/// Replaces the series with those of the marks in view. No text of the user's goes in, since Qt
/// Charts reads labels as HTML.
void fillChart(QChart& target, const core::Chart& chart, const core::MarkGrid& grid,
               const QPalette& palette);

/// A chart's words and numbers, as plain text, and the cells of a heat map.
void paintChartLabels(QPainter& painter, const core::ChartFrame& frame, const core::MarkGrid& grid,
                      const QFont& font, const QPalette& palette);

} // namespace dltl::ui
