#include "widgets/column_chart.h"

#include "log/display.h"
#include "widgets/controls.h"

#include <QHelpEvent>
#include <QPainter>
#include <QPicture>
#include <QToolTip>
#include <map>

namespace dltl::ui {

ColumnChart::ColumnChart(const QString& name, Height height, Axis axis)
    : height_(height), axis_(axis) {
    named(this, name);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
}

void ColumnChart::setData(DistributionPtr data, const QString& whyEmpty) {
    if (isDragging_) {
        waiting_ = std::move(data);
        return;
    }
    data_ = data ? std::move(data) : std::make_shared<const core::Distribution>();
    limit_ = data_->limit;
    current_ = std::min(current_, barCount() - 1);
    top_ = columnsTopOf(data_->bars, height_);
    emptyState_->say(barCount() == 0 ? whyEmpty : "");
    setStale(*this, false);
}

QRectF ColumnChart::area() const {
    const int line = fontMetrics().height();
    return QRectF(rect()).adjusted(
        fontMetrics().horizontalAdvance(qt(core::readableNumber(top_)) + '%') + 10,
        limit_ ? line + 4 : line / 2.0, -line, -line - 5);
}

QRectF ColumnChart::cellOf(int bar) const {
    const QRectF all = area();
    const double width = all.width() / barCount();
    return {all.left() + bar * width, all.top(), width, all.height()};
}

double ColumnChart::placeOf(double value) const {
    return area().left() + (value - data_->start) / data_->width * cellOf(0).width();
}

int ColumnChart::barAt(QPointF place) const {
    const double bar =
        barCount() == 0 ? -1 : std::floor((place.x() - area().left()) / cellOf(0).width());
    return bar >= 0 && bar < barCount() ? static_cast<int>(bar) : -1;
}

bool ColumnChart::isOnLimit(QPointF place) const {
    return onLimitMoved && limit_ && barCount() > 0 &&
           std::abs(place.x() - placeOf(*limit_)) <=
               fontMetrics().height() * (place.y() < area().top() ? 2.5 : 0.4);
}

void ColumnChart::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintChart(painter);
}

QPicture ColumnChart::picture() const {
    const int line = fontMetrics().height();
    QPicture drawn;
    drawn.setBoundingRect(rect().adjusted(0, 0, 0, 4 * line));
    QPainter painter(&drawn);
    painter.fillRect(rect().adjusted(0, 0, 0, 4 * line), palette().base());
    painter.setFont(font());
    painter.setPen(palette().color(QPalette::Text));
    painter.drawText(line / 2, line * 3 / 2, inOneLine(qt(data_->title)));
    painter.drawText(line / 2, height() + 3 * line, inOneLine(qt(data_->bars.note)));
    painter.translate(0, 2 * line);
    paintChart(painter);
    painter.end();
    return drawn;
}

void ColumnChart::paintChart(QPainter& painter) const {
    if (barCount() == 0)
        return;
    painter.setFont(scaledFont(font(), 0.9));
    painter.setOpacity(isStale(*this) && !isDragging_ ? staleOpacity : 1);
    if (hasFocus() && current_ >= 0)
        painter.fillRect(cellOf(current_),
                         mixed(palette().color(QPalette::Base), accentColour(palette()), 0.13));
    paintAxis(painter);
    for (int bar = 0; bar < barCount(); ++bar)
        paintBar(painter, bar);
    if (height_ == Height::CountByOutcome)
        paintMarks(painter);
    painter.setOpacity(1);
    if (limit_)
        paintLimit(painter);
}

/// Colour alone must not tell the outcomes apart, so each has its mark over its tallest bar.
void ColumnChart::paintMarks(QPainter& painter) const {
    const int line = fontMetrics().height();
    std::map<int, int> markCounts;
    for (const core::Outcome outcome : core::allOutcomes) {
        const std::optional<int> bar = barWithMost(outcome, data_->bars);
        if (!bar)
            continue;
        const QRectF cell = cellOf(*bar);
        const double share = columnHeightOf(data_->bars.groups[*bar], height_) / top_;
        const double top = cell.bottom() - share * cell.height() - line * ++markCounts[*bar];
        paintMark(painter,
                  QRect(qRound(cell.center().x()) - line / 2, std::max(0, qRound(top)), line, line),
                  markOf(outcome), palette());
    }
}

void ColumnChart::paintBar(QPainter& painter, int bar) const {
    const core::TraceGroup& group = data_->bars.groups[bar];
    const QRectF cell = cellOf(bar);
    const double gap =
        std::max(cell.width() >= 4 ? 1 : 0.0, (cell.width() - 3 * fontMetrics().height()) / 2);
    double bottom = cell.bottom();
    const auto pile = [&](double amount, const QColor& colour) {
        const double height =
            amount <= 0 ? 0 : std::max(2.0, std::round(amount / top_ * cell.height()));
        const double left = std::round(cell.left() + gap);
        painter.fillRect(QRectF(left, bottom -= height,
                                std::max(1.0, std::round(cell.right() - gap + 1) - left - 1 +
                                                  (gap == 1 ? 1 : 0)),
                                height),
                         colour);
    };
    if (height_ != Height::CountByOutcome)
        return pile(columnHeightOf(group, height_), height_ == Height::Count
                                                        ? neutralColour(palette())
                                                        : truthColour(Truth::False, palette()));
    for (const core::Outcome outcome : core::allOutcomes)
        pile(static_cast<double>(group.tally.of(outcome)), truthColour(markOf(outcome), palette()));
}

void ColumnChart::paintAxis(QPainter& painter) const {
    const QRectF all = area();
    const QFontMetrics metrics = painter.fontMetrics();
    const double line = metrics.height();
    painter.setPen(mutedColour(palette()));
    for (const double share : {0.0, 0.5, 1.0}) {
        const double y = std::round(all.bottom() - share * all.height());
        painter.fillRect(QRectF(all.left(), y, all.width(), 1), lineColour(palette()));
        painter.drawText(
            QRectF(0, y - line / 2, all.left() - 5, line), Qt::AlignRight | Qt::AlignVCenter,
            qt(core::readableNumber(share * top_)) + (height_ == Height::FailureRate ? "%" : ""));
    }

    double free = -line;
    double end = width();
    const auto label = [&](double middle, const QString& text) {
        const double wide = metrics.horizontalAdvance(text);
        const double left = std::clamp(middle - wide / 2, 0.0, std::max(0.0, width() - wide));
        if (left < free + line / 2 || left + wide > end)
            return;
        painter.fillRect(QRectF(std::round(middle), all.bottom(), 1, 4), mutedColour(palette()));
        painter.drawText(QPointF(left, all.bottom() + 4 + metrics.ascent()), text);
        free = left + wide;
    };
    if (axis_ == Axis::Labels) {
        const auto tickOf = [](const core::TraceGroup& bar) {
            return qt(bar.label).remove("week of ");
        };
        double widest = 0;
        for (const core::TraceGroup& bar : data_->bars.groups)
            widest = std::max<double>(widest, metrics.horizontalAdvance(tickOf(bar)));
        for (int bar = 0; bar < barCount(); bar += qCeil((widest + line) / cellOf(0).width()))
            label(cellOf(bar).center().x(), tickOf(data_->bars.groups[bar]));
        return;
    }
    if (data_->hasMoreAbove) {
        label(cellOf(barCount() - 1).center().x(), "more");
        end = std::exchange(free, -line) - metrics.horizontalAdvance("more") - line / 2;
    }
    if (data_->hasMoreBelow)
        label(cellOf(0).center().x(), "less");
    for (const double value : numberTicksOf(*data_, 4 * line / cellOf(0).width()))
        if (const double place = placeOf(value + data_->tickShift); place <= all.right() + 1)
            label(place, qt(core::readableNumber(value)));
}

void ColumnChart::paintLimit(QPainter& painter) const {
    const QColor text = palette().color(QPalette::Text);
    const double x = std::round(std::clamp(placeOf(*limit_), area().left(), area().right()));
    const QString words =
        (onLimitMoved ? "◂ " : "") + qt(core::readableNumber(*limit_)) + (onLimitMoved ? " ▸" : "");
    QRectF handle(0, 0, painter.fontMetrics().horizontalAdvance(words) + 14,
                  fontMetrics().height() + 2);
    handle.moveLeft(
        std::clamp(x - handle.width() / 2, 0.0, std::max(0.0, width() - handle.width())));
    painter.setPen(QPen(text, 1, Qt::DashLine));
    painter.drawLine(QPointF(x, handle.bottom()), QPointF(x, area().bottom()));
    paintRounded(painter, handle, handle.height() / 2, text);
    painter.setPen(palette().color(QPalette::Base));
    painter.drawText(handle, Qt::AlignCenter, words);
}

bool ColumnChart::event(QEvent* event) {
    if (event->type() == QEvent::ContextMenu)
        showExportMenu(*this, static_cast<QContextMenuEvent*>(event)->globalPos());
    if (event->type() != QEvent::ToolTip)
        return event->type() == QEvent::ContextMenu || QWidget::event(event);
    const auto& help = *static_cast<QHelpEvent*>(event);
    const int bar = barAt(help.pos());
    QToolTip::showText(help.globalPos(),
                       plainTip(isOnLimit(help.pos())
                                    ? "Drag the limit, or move it with Shift and an arrow key"
                                : bar < 0 ? ""
                                          : describe(bar)),
                       this);
    return true;
}

void ColumnChart::moveLimit(double value) {
    const double rounded = std::round(value / data_->step) * data_->step;
    if (std::exchange(limit_, rounded) != rounded)
        onLimitMoved(rounded);
    update();
}

void ColumnChart::mousePressEvent(QMouseEvent* event) {
    isDragging_ = event->button() == Qt::LeftButton && isOnLimit(event->position());
}

void ColumnChart::mouseMoveEvent(QMouseEvent* event) {
    if (isDragging_ && onLimitMoved)
        return moveLimit(
            data_->start +
            (std::clamp(event->position().x(), area().left(), area().right()) - area().left()) /
                cellOf(0).width() * data_->width);
    setCursor(isOnLimit(event->position())    ? Qt::SplitHCursor
              : barAt(event->position()) >= 0 ? Qt::PointingHandCursor
                                              : Qt::ArrowCursor);
}

void ColumnChart::mouseReleaseEvent(QMouseEvent* event) {
    if (std::exchange(isDragging_, false)) {
        if (waiting_ && waiting_->limit == limit_)
            setData(waiting_);
        waiting_ = nullptr;
        return update();
    }
    if (event->button() == Qt::LeftButton && (current_ = barAt(event->position())) >= 0 &&
        !isStale(*this))
        onPicked(DistributionPtr(data_)->bars.groups[current_]);
}

void ColumnChart::keyPressEvent(QKeyEvent* event) {
    const int step = event->key() == Qt::Key_Right ? 1 : event->key() == Qt::Key_Left ? -1 : 0;
    if (step != 0 && event->modifiers().testFlag(Qt::ShiftModifier) && limit_ && onLimitMoved)
        return moveLimit(*limit_ + step * data_->step);
    if (isEnter(*event) && current_ >= 0 && !isStale(*this))
        return onPicked(DistributionPtr(data_)->bars.groups[current_]);
    if (step == 0 || barCount() == 0)
        return QWidget::keyPressEvent(event);
    current_ = std::clamp(current_ + step, 0, barCount() - 1);
    setAccessibleDescription(describe(current_));
    QToolTip::showText(mapToGlobal(cellOf(current_).center().toPoint()),
                       plainTip(describe(current_)), this);
    update();
}

} // namespace dltl::ui
