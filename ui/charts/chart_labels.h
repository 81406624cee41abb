// A chart's words and numbers, as plain text, and the room that they need around the marks.
#pragma once

#include "charts/mark_grid.h"

#include <QFontMetrics>

class QPainter;
class QPalette;

namespace dltl::ui {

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
