#include "logic/charts/chart_drawing.h"

#include "views/bar_scales.h"
#include "widgets/theme.h"

#include <QBarSet>
#include <QChart>
#include <QHorizontalStackedBarSeries>
#include <QLineSeries>
#include <QScatterSeries>
#include <QStackedBarSeries>
#include <QValueAxis>

namespace dltl::ui {
namespace {

QValueAxis* addScale(QChart& target, Qt::Alignment side, double top, const char* format,
                     const QPalette& palette) {
    auto* axis = new QValueAxis;
    axis->setRange(0, top);
    axis->setTickType(QValueAxis::TicksDynamic);
    axis->setTickInterval(top / core::scaleSteps);
    axis->setLabelFormat(format);
    axis->setTruncateLabels(false);
    axis->setLabelsFont(target.font());
    axis->setLabelsColor(mutedColour(palette));
    axis->setGridLineColor(lineColour(palette));
    axis->setLineVisible(false);
    target.addAxis(axis, side);
    return axis;
}

/// Of the marks, each with one unit to itself.
void addPlaces(QChart& target, Qt::Alignment side, int count) {
    auto* axis = new QValueAxis;
    axis->setRange(-0.5, count - 0.5);
    axis->setVisible(false);
    target.addAxis(axis, side);
}

void addSeries(QChart& target, QAbstractSeries* series) {
    target.addSeries(series);
    for (QAbstractAxis* axis : target.axes())
        series->attachAxis(axis);
}

void addBars(QChart& target, const core::Chart& chart, const core::MarkGrid& grid,
             const QPalette& palette) {
    const bool isHistogram = chart.form == core::ChartForm::Histogram;
    const core::VisibleRange& shown = isHistogram ? grid.columns : grid.rows;
    addScale(target, isHistogram ? Qt::AlignLeft : Qt::AlignBottom,
             isHistogram ? core::histogramTop(chart) : 100, isHistogram ? "%d" : "%d%%", palette);
    addPlaces(target, isHistogram ? Qt::AlignBottom : Qt::AlignLeft, shown.count);

    QAbstractBarSeries* series = isHistogram
                                     ? static_cast<QAbstractBarSeries*>(new QStackedBarSeries)
                                     : new QHorizontalStackedBarSeries;
    series->setBarWidth(isHistogram ? 0.85 : 0.62);
    for (const core::Outcome verdict : core::allOutcomes) {
        QList<qreal> values;
        for (int i = 0; i < shown.count; ++i) {
            // Qt counts horizontal bars from the bottom.
            const core::ChartMark& mark =
                chart.marks[isHistogram ? shown.first + i : shown.end() - 1 - i];
            values.append(isHistogram ? static_cast<double>(mark.tally.of(verdict))
                                      : grid.barPercent(mark, verdict));
        }
        auto* set = new QBarSet({});
        set->append(values);
        set->setColor(truthColour(markOf(verdict), palette));
        set->setPen(Qt::NoPen);
        series->append(set);
    }
    addSeries(target, series);
}

void addShares(QChart& target, const core::Chart& chart, const core::MarkGrid& grid,
               core::Outcome outcome, const QPalette& palette) {
    constexpr double markerSize = 8;
    const QColor colour = truthColour(markOf(outcome), palette);
    const QList<QPointF> points = grid.lineOf(chart, outcome);
    auto* line = new QLineSeries;
    line->replace(points);
    addSeries(target, line);
    line->setPen(QPen(colour, points.size() > 200 ? 1 : 2));
    if (static_cast<double>(points.size()) * markerSize > grid.area.width())
        return;
    auto* dots = new QScatterSeries;
    dots->replace(points);
    addSeries(target, dots);
    dots->setMarkerSize(markerSize);
    dots->setColor(colour);
    dots->setBorderColor(palette.color(QPalette::Base));
}

void addLine(QChart& target, const core::Chart& chart, const core::MarkGrid& grid,
             const QPalette& palette) {
    addScale(target, Qt::AlignLeft, 100, "%d%%", palette)
        ->setRange(-core::lineOverhang, 100 + core::lineOverhang);
    addPlaces(target, Qt::AlignBottom, grid.columns.count);
    for (const core::Outcome outcome : core::undecidedOutcomes)
        if (chart.total().of(outcome) > 0)
            addShares(target, chart, grid, outcome, palette);
    addShares(target, chart, grid, core::Outcome::Passed, palette);
}

} // namespace

void fillChart(QChart& target, const core::Chart& chart, const core::MarkGrid& grid,
               const QPalette& palette) {
    target.removeAllSeries();
    for (QAbstractAxis* axis : target.axes()) {
        axis->hide(); // Qt deletes its lines and labels only later, and would draw them until then.
        target.removeAxis(axis);
        delete axis;
    }
    if (chart.marks.empty() || grid.area.isEmpty() || chart.form == core::ChartForm::HeatMap)
        return;
    target.setPlotArea(grid.area);
    (chart.form == core::ChartForm::Line ? addLine : addBars)(target, chart, grid, palette);
}

} // namespace dltl::ui
