// The bars, lines and scales of a chart, as Qt Charts draws them, and the labels that we draw.
#pragma once

#include "logic/charts/mark_grid.h"

#include <QFontMetrics>

class QChart;
class QPainter;
class QPalette;

namespace dltl::ui {

/// Those that the pass rate leaves out.
inline constexpr std::array undecidedOutcomes = {core::Outcome::NotApplicable,
                                                 core::Outcome::Pending, core::Outcome::Unknown};

inline double shareOf(core::Outcome outcome, const core::Tally& tally) {
    return static_cast<double>(tally.of(outcome)) / static_cast<double>(tally.total());
}

/// A line's scale reaches a little past 0% and 100%, so that a dot there is whole.
inline constexpr double lineOverhang = 4;

/// Replaces the series with those of the marks in view. No text of the user's goes in, since Qt
/// Charts reads labels as HTML.
void fillChart(QChart& target, const core::Chart& chart, const MarkGrid& grid,
               const QPalette& palette);

/// The length of a part of a bar. One that is not nothing is at least two pixels long.
double barPercent(core::Outcome verdict, const core::ChartMark& mark, const MarkGrid& grid);

/// A chart's words and numbers, as plain text, and the room that they need around the marks.
class ChartLabels {
public:
    /// `box` is for the marks and their labels together.
    ChartLabels(const core::Chart& chart, const QFont& font, const QRect& box);

    /// Gives the grid its area, and as many rows and columns as stay readable in it.
    void fit(MarkGrid& grid, int mostColumns) const;
    /// Of a box that shows the whole grid.
    QSize sizeFor(const MarkGrid& grid) const;

    void paint(QPainter& painter, const MarkGrid& grid, const QPalette& palette) const;

private:
    int rowHeight() const;
    QString rowLabel(int row) const;
    QString columnLabel(int column) const;
    void paintLegend(QPainter& painter, const MarkGrid& grid, const QPalette& palette) const;
    void paintColumnLabels(QPainter& painter, const MarkGrid& grid) const;
    void paintValues(QPainter& painter, const MarkGrid& grid, const QPalette& palette) const;
    void paintHeat(QPainter& painter, const MarkGrid& grid, const QPalette& palette) const;

    const core::Chart& chart_;
    QFontMetrics metrics_;
    QRect box_;
    int widestColumnLabel_ = 0;
    bool wrapsRowLabels_ = false;
    bool slantsColumnLabels_ = false;
    QMargins margins_;
};

} // namespace dltl::ui
