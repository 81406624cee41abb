#include "logic/charts/chart_drawing.h"

#include "insight/counts_text.h"
#include "log/display.h"
#include "report/bar_scales.h"
#include "report/breakdown.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QPainter>

#include <cmath>

namespace dltl::ui {
namespace {

using core::ChartForm;

constexpr int labelGap = 8;
constexpr int slantDegrees = 30;

QString percentOf(const core::ChartMark& mark) {
    return mark.tally.decided() == 0 ? "–" : qt(core::passRateText(mark.tally));
}

QString barLabel(const core::ChartMark& mark) {
    return mark.tally.total() == 0
               ? "no result"
               : qt(core::passRateText(mark.tally)) +
                     (mark.tally.decided() == 0 ? "" : " of " + number(mark.tally.decided()));
}

/// From a sample, since there may be very many.
int widestOf(int count, const std::function<QString(int)>& labelAt, const QFontMetrics& metrics) {
    constexpr int samples = 200;
    int widest = 0;
    for (int i = count - 1; i >= 0; i -= 1 + count / samples)
        widest = std::max(widest, metrics.horizontalAdvance(labelAt(i)));
    return widest;
}

} // namespace

ChartLabels::ChartLabels(const core::Chart& chart, const QFont& font, const QRect& box)
    : chart_(chart), metrics_(font), box_(box) {
    const MarkGrid whole = MarkGrid::of(chart);
    const int line = metrics_.height();
    margins_ = {
        metrics_.horizontalAdvance(QString::number(qint64(core::histogramTop(chart))) + "100") +
            labelGap,
        line, labelGap, line + labelGap};
    if (chart.form == ChartForm::Bars || chart.form == ChartForm::HeatMap) {
        const int widest = widestOf(
            whole.rows.total, [this](int row) { return rowLabel(row); }, metrics_);
        const int room = box.width() * 2 / 5;
        wrapsRowLabels_ = widest > room;
        margins_.setLeft(std::min(widest + 1, room) + 2 * labelGap);
        margins_.setTop(chart.form == ChartForm::Bars ? line + 2 : labelGap / 2);
    }
    if (chart.form == ChartForm::Bars) {
        margins_.setRight(3 * labelGap + widestOf(
                                             whole.rows.total,
                                             [&](int row) { return barLabel(chart.marks[row]); },
                                             metrics_));
        return;
    }
    widestColumnLabel_ = widestOf(
        whole.columns.total, [this](int column) { return columnLabel(column); }, metrics_);
    const int width = box.width() - margins_.left() - margins_.right();
    slantsColumnLabels_ = chart.form == ChartForm::HeatMap &&
                          (widestColumnLabel_ + labelGap) * whole.columns.total > width &&
                          widestColumnLabel_ > 2 * line;
    if (slantsColumnLabels_)
        margins_.setBottom(std::min(widestColumnLabel_ / 2, box.height() / 3) + line + labelGap);
    if (chart.form == ChartForm::Line) {
        margins_.setRight(std::max(labelGap, widestColumnLabel_ / 2));
        margins_.setTop(2 * line + labelGap / 2); // For the legend too.
    }
}

int ChartLabels::rowHeight() const {
    return (wrapsRowLabels_ ? 2 : 1) * metrics_.height() + 5;
}

QString ChartLabels::rowLabel(int row) const {
    return inOneLine(
        qt(chart_.form == ChartForm::Bars ? chart_.marks[row].label : chart_.rowLabels[row]));
}

QString ChartLabels::columnLabel(int column) const {
    return inOneLine(qt(chart_.form == ChartForm::HeatMap ? chart_.columnLabels[column]
                                                          : chart_.marks[column].label));
}

void ChartLabels::fit(MarkGrid& grid, int mostColumns) const {
    grid.area = box_.marginsRemoved(margins_);
    if (chart_.form == ChartForm::HeatMap)
        mostColumns =
            std::min(mostColumns, static_cast<int>(grid.area.width()) / (2 * metrics_.height()));
    grid.columns.limitTo(mostColumns);
    grid.rows.limitTo(static_cast<int>(grid.area.height()) / rowHeight());
    if (chart_.form == ChartForm::Bars || chart_.form == ChartForm::HeatMap)
        grid.area.setHeight(
            std::min<double>(grid.area.height(), grid.rows.count * 2.6 * metrics_.height()));
}

QSize ChartLabels::sizeFor(const MarkGrid& grid) const {
    const bool hasRows = chart_.form == ChartForm::Bars || chart_.form == ChartForm::HeatMap;
    const int heatWidth =
        chart_.form == ChartForm::HeatMap ? grid.columns.total * 3 * metrics_.height() : 0;
    return QSize(heatWidth, hasRows ? grid.rows.total * (rowHeight() + 4) : box_.height() / 2)
        .grownBy(margins_)
        .expandedTo({box_.width(), 0});
}

void ChartLabels::paint(QPainter& painter, const MarkGrid& grid, const QPalette& palette) const {
    if (grid.rows.count == 0 || grid.area.isEmpty())
        return;
    painter.setPen(palette.color(QPalette::Text));
    if (chart_.form == ChartForm::Bars || chart_.form == ChartForm::HeatMap) {
        // A label's end tells it from its neighbours as often as its start, so both are kept.
        const int width = margins_.left() - 2 * labelGap;
        for (int row = grid.rows.first; row < grid.rows.end(); ++row) {
            const QRectF cell = grid.cellOf(row, grid.columns.first);
            painter.drawText(
                QRectF(box_.left() + labelGap, cell.top(), width, cell.height()),
                Qt::AlignRight | Qt::AlignVCenter,
                wrapsRowLabels_
                    ? inTwoLines(rowLabel(row), painter.font(), width, Qt::ElideLeft).join('\n')
                    : metrics_.elidedText(rowLabel(row), Qt::ElideMiddle, width));
        }
    }
    if (chart_.form != ChartForm::Bars)
        paintColumnLabels(painter, grid);
    if (chart_.form != ChartForm::HeatMap)
        paintLegend(painter, grid, palette);
    chart_.form == ChartForm::HeatMap ? paintHeat(painter, grid, palette)
                                      : paintValues(painter, grid, palette);
}

void ChartLabels::paintLegend(QPainter& painter, const MarkGrid& grid,
                              const QPalette& palette) const {
    const int line = metrics_.height();
    QRectF place(grid.area.left(), box_.top(), line, line);
    painter.setPen(mutedColour(palette));
    const bool isLine = chart_.form == ChartForm::Line;
    for (const core::Outcome verdict : core::outcomesShown(chart_.total())) {
        if (isLine && verdict == core::Outcome::Failed)
            break;
        const QString word = !isLine ? qt(core::nameOf(verdict))
                             : verdict == core::Outcome::Passed
                                 ? "pass rate"
                                 : "share " + qt(core::nameOf(verdict));
        paintMark(painter, place, markOf(verdict), palette);
        painter.drawText(place.translated(line, 0), Qt::AlignVCenter | Qt::TextDontClip, word);
        place.translate(2 * line + metrics_.horizontalAdvance(word), 0);
    }
}

void ChartLabels::paintColumnLabels(QPainter& painter, const MarkGrid& grid) const {
    const int line = metrics_.height();
    const double cellWidth = grid.cellSize().width();
    const int step = slantsColumnLabels_ ? 1 : qCeil((widestColumnLabel_ + labelGap) / cellWidth);
    for (int column = grid.columns.first; column < grid.columns.end(); column += step) {
        const double middle = grid.cellOf(0, column).center().x();
        painter.save();
        painter.translate(middle, grid.area.bottom() + 3);
        if (slantsColumnLabels_) {
            const int length = std::min(2 * (margins_.bottom() - line - labelGap) + 2,
                                        static_cast<int>((middle - box_.left()) * 1.1));
            painter.rotate(-slantDegrees);
            painter.drawText(QRect(-length, 0, length, line), Qt::AlignRight,
                             metrics_.elidedText(columnLabel(column), Qt::ElideMiddle, length));
        } else {
            painter.drawText(QRect(-1, 0, 2, line), Qt::AlignHCenter | Qt::TextDontClip,
                             columnLabel(column));
        }
        painter.restore();
    }
}

void ChartLabels::paintValues(QPainter& painter, const MarkGrid& grid,
                              const QPalette& palette) const {
    const int line = metrics_.height();
    const double top = chart_.form == ChartForm::Histogram ? core::histogramTop(chart_) : 0;
    painter.setPen(mutedColour(palette));
    if (chart_.form != ChartForm::Bars &&
        grid.cellSize().width() < metrics_.horizontalAdvance("99.9% "))
        return;
    const VisibleRange& shown = chart_.form == ChartForm::Bars ? grid.rows : grid.columns;
    for (int i = shown.first; i < shown.end(); ++i) {
        const core::ChartMark& mark = chart_.marks[i];
        const QRectF cell = grid.cellOf(i);
        const auto traces = static_cast<double>(mark.tally.total());
        if (chart_.form == ChartForm::Bars) {
            painter.drawText(cell.translated(cell.width() + labelGap, 0), Qt::AlignVCenter,
                             barLabel(mark));
        } else if ((top > 0 ? mark.tally.total() : mark.tally.decided()) > 0) {
            const double height =
                top > 0 ? traces / top
                        : (100 * *mark.tally.passRate() + lineOverhang) / (100 + 2 * lineOverhang);
            painter.drawText(QRectF(cell.left(), cell.bottom() - height * cell.height() - line - 4,
                                    cell.width(), line),
                             Qt::AlignCenter | Qt::TextDontClip,
                             top > 0 ? number(mark.tally.total()) : percentOf(mark));
        }
    }
}

void ChartLabels::paintHeat(QPainter& painter, const MarkGrid& grid,
                            const QPalette& palette) const {
    const QColor middle = mixed(palette.color(QPalette::Base), palette.color(QPalette::Text), 0.07);
    if (grid.cellSize().width() < metrics_.horizontalAdvance("99.9% "))
        painter.setFont(scaledFont(painter.font(), 0.72));
    for (int row = grid.rows.first; row < grid.rows.end(); ++row) {
        for (int column = grid.columns.first; column < grid.columns.end(); ++column) {
            const core::ChartMark& mark = chart_.marks[grid.markOf(row, column)];
            const QRectF cell = grid.cellOf(row, column).adjusted(0, 0, -1, -1);
            if (mark.tally.total() == 0) {
                paintMark(painter, cell, Truth::None, palette);
                continue;
            }
            const double share = mark.tally.passRate().value_or(0.5);
            const QColor colour =
                mixed(middle, truthColour(truthOf(share >= 0.5), palette), std::abs(2 * share - 1));
            painter.fillRect(cell, colour);
            // Its foot shows the traces that the pass rate leaves out.
            QRectF foot(cell.left(), cell.bottom(), 0, -std::min(4.0, cell.height() / 3));
            for (const core::Outcome outcome : undecidedOutcomes) {
                foot.setLeft(foot.right());
                foot.setWidth(cell.width() * shareOf(outcome, mark.tally));
                painter.fillRect(foot, truthColour(markOf(outcome), palette));
            }
            painter.setPen(qGray(colour.rgb()) < 128 ? Qt::white : Qt::black);
            painter.drawText(cell, Qt::AlignCenter, percentOf(mark));
        }
    }
}

} // namespace dltl::ui
