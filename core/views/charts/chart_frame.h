// The room that a chart's labels need around its marks.
#pragma once

#include "views/charts/mark_grid.h"

#include <QMargins>
#include <QRect>

#include <functional>

namespace dltl::core {

struct ChartFrame {
    using WidthOf = std::function<int(const std::string&)>;

    static constexpr int gap = 8;

    /// `room` is for the marks and their labels together.
    ChartFrame(const Chart& shown, const QRect& room, int lineHeight, const WidthOf& widthOf);

    bool hasRows() const {
        return chart.form == ChartForm::Bars || chart.form == ChartForm::HeatMap;
    }
    int rowHeight() const { return (wrapsRowLabels ? 2 : 1) * line + 5; }
    const std::string& rowLabel(int row) const;
    const std::string& columnLabel(int column) const;

    /// Gives the grid its area, and as many rows and columns as stay readable in it.
    void fit(MarkGrid& grid, int mostColumns) const;
    /// Of a box that shows the whole grid.
    QSize sizeFor(const MarkGrid& grid) const;

    const Chart& chart;
    QRect box;
    int line;
    QMargins margins;
    int widestColumnLabel = 0;
    bool wrapsRowLabels = false;
    bool slantsColumnLabels = false;
};

} // namespace dltl::core
