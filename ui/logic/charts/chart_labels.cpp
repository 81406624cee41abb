#include "logic/charts/chart_drawing.h"

#include "views/bar_scales.h"
#include "views/charts/chart_subjects.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QPainter>

#include <cmath>

namespace dltl::ui {
namespace {

using core::ChartForm;
using core::ChartFrame;
using core::MarkGrid;

constexpr int slantDegrees = 30;

class ChartLabels {
public:
    ChartLabels(QPainter& painter, const ChartFrame& frame, const MarkGrid& grid, const QFont& font,
                const QPalette& palette)
        : painter_(painter), frame_(frame), chart_(frame.chart), grid_(grid), metrics_(font),
          palette_(palette) {}

    void paint() const {
        if (grid_.rows.count == 0 || grid_.area.isEmpty())
            return;
        painter_.setPen(palette_.color(QPalette::Text));
        if (frame_.hasRows()) {
            // A label's end tells it from its neighbours as often as its start, so both are kept.
            const int width = frame_.margins.left() - 2 * ChartFrame::gap;
            for (int row = grid_.rows.first; row < grid_.rows.end(); ++row) {
                const QRectF cell = grid_.cellOf(row, grid_.columns.first);
                const QString label = inOneLine(qt(frame_.rowLabel(row)));
                painter_.drawText(
                    QRectF(frame_.box.left() + ChartFrame::gap, cell.top(), width, cell.height()),
                    Qt::AlignRight | Qt::AlignVCenter,
                    frame_.wrapsRowLabels
                        ? inTwoLines(label, painter_.font(), width, Qt::ElideLeft).join('\n')
                        : metrics_.elidedText(label, Qt::ElideMiddle, width));
            }
        }
        if (chart_.form != ChartForm::Bars)
            paintColumnLabels();
        if (chart_.form != ChartForm::HeatMap)
            paintLegend();
        chart_.form == ChartForm::HeatMap ? paintHeat() : paintValues();
    }

private:
    void paintLegend() const {
        const int line = metrics_.height();
        QRectF place(grid_.area.left(), frame_.box.top(), line, line);
        painter_.setPen(mutedColour(palette_));
        for (const auto& [verdict, text] : core::legendOfChart(chart_)) {
            const QString word = qt(text);
            paintMark(painter_, place, markOf(verdict), palette_);
            painter_.drawText(place.translated(line, 0), Qt::AlignVCenter | Qt::TextDontClip, word);
            place.translate(2 * line + metrics_.horizontalAdvance(word), 0);
        }
    }

    void paintColumnLabels() const {
        const int line = metrics_.height();
        const double cellWidth = grid_.cellSize().width();
        const int step = frame_.slantsColumnLabels
                             ? 1
                             : qCeil((frame_.widestColumnLabel + ChartFrame::gap) / cellWidth);
        for (int column = grid_.columns.first; column < grid_.columns.end(); column += step) {
            const double middle = grid_.cellOf(0, column).center().x();
            const QString label = inOneLine(qt(frame_.columnLabel(column)));
            painter_.save();
            painter_.translate(middle, grid_.area.bottom() + 3);
            if (frame_.slantsColumnLabels) {
                const int length =
                    std::min(2 * (frame_.margins.bottom() - line - ChartFrame::gap) + 2,
                             static_cast<int>((middle - frame_.box.left()) * 1.1));
                painter_.rotate(-slantDegrees);
                painter_.drawText(QRect(-length, 0, length, line), Qt::AlignRight,
                                  metrics_.elidedText(label, Qt::ElideMiddle, length));
            } else {
                painter_.drawText(QRect(-1, 0, 2, line), Qt::AlignHCenter | Qt::TextDontClip,
                                  label);
            }
            painter_.restore();
        }
    }

    void paintValues() const {
        const int line = metrics_.height();
        const double top = chart_.form == ChartForm::Histogram ? core::histogramTop(chart_) : 0;
        painter_.setPen(mutedColour(palette_));
        if (chart_.form != ChartForm::Bars &&
            grid_.cellSize().width() < metrics_.horizontalAdvance("99.9% "))
            return;
        const core::VisibleRange& shown =
            chart_.form == ChartForm::Bars ? grid_.rows : grid_.columns;
        for (int i = shown.first; i < shown.end(); ++i) {
            const core::ChartMark& mark = chart_.marks[i];
            const QRectF cell = grid_.cellOf(i);
            const auto traces = static_cast<double>(mark.tally.total());
            if (chart_.form == ChartForm::Bars) {
                painter_.drawText(cell.translated(cell.width() + ChartFrame::gap, 0),
                                  Qt::AlignVCenter, qt(core::barLabelOf(mark)));
            } else if ((top > 0 ? mark.tally.total() : mark.tally.decided()) > 0) {
                const double height = top > 0
                                          ? traces / top
                                          : (100 * *mark.tally.passRate() + core::lineOverhang) /
                                                (100 + 2 * core::lineOverhang);
                painter_.drawText(
                    QRectF(cell.left(), cell.bottom() - height * cell.height() - line - 4,
                           cell.width(), line),
                    Qt::AlignCenter | Qt::TextDontClip,
                    top > 0 ? number(mark.tally.total()) : qt(core::rateLabelOf(mark)));
            }
        }
    }

    void paintHeat() const {
        const QColor middle =
            mixed(palette_.color(QPalette::Base), palette_.color(QPalette::Text), 0.07);
        if (grid_.cellSize().width() < metrics_.horizontalAdvance("99.9% "))
            painter_.setFont(scaledFont(painter_.font(), 0.72));
        for (int row = grid_.rows.first; row < grid_.rows.end(); ++row) {
            for (int column = grid_.columns.first; column < grid_.columns.end(); ++column) {
                const core::ChartMark& mark = chart_.marks[grid_.markOf(row, column)];
                const QRectF cell = grid_.cellOf(row, column).adjusted(0, 0, -1, -1);
                if (mark.tally.total() == 0) {
                    paintMark(painter_, cell, Truth::None, palette_);
                    continue;
                }
                const double share = mark.tally.passRate().value_or(0.5);
                const QColor colour = mixed(middle, truthColour(truthOf(share >= 0.5), palette_),
                                            std::abs(2 * share - 1));
                painter_.fillRect(cell, colour);
                // Its foot shows the traces that the pass rate leaves out.
                QRectF foot(cell.left(), cell.bottom(), 0, -std::min(4.0, cell.height() / 3));
                for (const core::Outcome outcome : core::undecidedOutcomes) {
                    foot.setLeft(foot.right());
                    foot.setWidth(cell.width() * core::outcomeShare(outcome, mark.tally));
                    painter_.fillRect(foot, truthColour(markOf(outcome), palette_));
                }
                painter_.setPen(qGray(colour.rgb()) < 128 ? Qt::white : Qt::black);
                painter_.drawText(cell, Qt::AlignCenter, qt(core::rateLabelOf(mark)));
            }
        }
    }

    QPainter& painter_;
    const ChartFrame& frame_;
    const core::Chart& chart_;
    const MarkGrid& grid_;
    QFontMetrics metrics_;
    const QPalette& palette_;
};

} // namespace

void paintChartLabels(QPainter& painter, const core::ChartFrame& frame, const core::MarkGrid& grid,
                      const QFont& font, const QPalette& palette) {
    ChartLabels(painter, frame, grid, font, palette).paint();
}

} // namespace dltl::ui
