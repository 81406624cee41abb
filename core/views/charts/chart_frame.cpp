#include "views/charts/chart_frame.h"

#include "views/bar_scales.h"
#include "views/charts/chart_subjects.h"

namespace dltl::core {

ChartFrame::ChartFrame(const Chart& shown, const QRect& room, int lineHeight,
                       const WidthOf& widthOf)
    : chart(shown), box(room), line(lineHeight) {
    // From a sample, since there may be very many.
    const auto widestOf = [&](int count, const auto& labelAt) {
        constexpr int samples = 200;
        int widest = 0;
        for (int i = count - 1; i >= 0; i -= 1 + count / samples)
            widest = std::max(widest, widthOf(labelAt(i)));
        return widest;
    };
    const MarkGrid whole = MarkGrid::of(chart);
    margins = {widthOf(std::to_string(static_cast<std::int64_t>(histogramTop(chart))) + "100") +
                   gap,
               line, gap, line + gap};
    if (hasRows()) {
        const int widest = widestOf(whole.rows.total, [this](int row) { return rowLabel(row); });
        const int most = box.width() * 2 / 5;
        wrapsRowLabels = widest > most;
        margins.setLeft(std::min(widest + 1, most) + 2 * gap);
        margins.setTop(chart.form == ChartForm::Bars ? line + 2 : gap / 2);
    }
    if (chart.form == ChartForm::Bars) {
        const auto valueAt = [this](int row) { return barLabelOf(chart.marks[row]); };
        margins.setRight(3 * gap + widestOf(whole.rows.total, valueAt));
        return;
    }
    widestColumnLabel =
        widestOf(whole.columns.total, [this](int column) { return columnLabel(column); });
    const int width = box.width() - margins.left() - margins.right();
    slantsColumnLabels = chart.form == ChartForm::HeatMap &&
                         (widestColumnLabel + gap) * whole.columns.total > width &&
                         widestColumnLabel > 2 * line;
    if (slantsColumnLabels)
        margins.setBottom(std::min(widestColumnLabel / 2, box.height() / 3) + line + gap);
    if (chart.form == ChartForm::Line) {
        margins.setRight(std::max(gap, widestColumnLabel / 2));
        margins.setTop(2 * line + gap / 2); // For the legend too.
    }
}

const std::string& ChartFrame::rowLabel(int row) const {
    return chart.form == ChartForm::Bars ? chart.marks[row].label : chart.rowLabels[row];
}

const std::string& ChartFrame::columnLabel(int column) const {
    return chart.form == ChartForm::HeatMap ? chart.columnLabels[column]
                                            : chart.marks[column].label;
}

void ChartFrame::fit(MarkGrid& grid, int mostColumns) const {
    grid.area = box.marginsRemoved(margins);
    if (chart.form == ChartForm::HeatMap)
        mostColumns = std::min(mostColumns, static_cast<int>(grid.area.width()) / (2 * line));
    grid.columns.limitTo(mostColumns);
    grid.rows.limitTo(static_cast<int>(grid.area.height()) / rowHeight());
    if (hasRows())
        grid.area.setHeight(std::min<double>(grid.area.height(), grid.rows.count * 2.6 * line));
}

QSize ChartFrame::sizeFor(const MarkGrid& grid) const {
    const int heatWidth = chart.form == ChartForm::HeatMap ? grid.columns.total * 3 * line : 0;
    return QSize(heatWidth, hasRows() ? grid.rows.total * (rowHeight() + 4) : box.height() / 2)
        .grownBy(margins)
        .expandedTo({box.width(), 0});
}

} // namespace dltl::core
