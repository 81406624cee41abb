#include "logic/charts/plot.h"

#include "logic/charts/chart_drawing.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QApplication>
#include <QGraphicsLayout>
#include <QToolTip>

namespace dltl::ui {

using core::ChartForm;

Plot::Plot() {
    named(this, "plot", "Chart");
    setFrameShape(QFrame::NoFrame);
    setRenderHint(QPainter::Antialiasing);
    setViewportUpdateMode(FullViewportUpdate);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    chart()->legend()->hide();
    chart()->setBackgroundVisible(false);
    chart()->setMargins({});
    chart()->layout()->setContentsMargins(0, 0, 0, 0);
    chart()->setMinimumSize(1, 1);
}

void Plot::setData(ChartPtr data) {
    const core::MarkGrid whole = core::MarkGrid::of(*data);
    // Another formula puts other traces into the bars of a histogram.
    if (data->form != data_->form || data->form == ChartForm::Histogram ||
        whole.rows.total != grid_.rows.total || whole.columns.total != grid_.columns.total) {
        grid_ = whole;
        mostColumns_ = whole.columns.total;
        current_ = -1;
    }
    data_ = std::move(data);
    layOut();
}

void Plot::setStale(bool isStale) {
    isStale_ = isStale;
    viewport()->update();
}

void Plot::scrollTo(int firstRow, int firstColumn) {
    if (firstRow == grid_.rows.first && firstColumn == grid_.columns.first)
        return;
    grid_.rows.first = firstRow;
    grid_.columns.first = firstColumn;
    layOut();
}

void Plot::zoomOut() {
    mostColumns_ = grid_.columns.total;
    layOut();
}

void Plot::layOutForExport(ChartPtr data) {
    constexpr QSize largest(12'000, 16'000);
    hasCaption_ = true;
    setAttribute(Qt::WA_DontShowOnScreen);
    resize(64 * fontMetrics().height(), 48 * fontMetrics().height());
    show();
    const QSize whole = frameOf(*data).sizeFor(core::MarkGrid::of(*data));
    resize((whole + QSize(0, captionHeight() + 4)).boundedTo(largest));
    setData(std::move(data));
}

core::ChartFrame Plot::frameOf(const core::Chart& shown) const {
    const QFontMetrics metrics(font());
    return {
        shown, rect().adjusted(0, captionHeight(), 0, 0), metrics.height(),
        [&](const std::string& text) { return metrics.horizontalAdvance(inOneLine(qt(text))); }};
}

void Plot::layOut() {
    frameOf(*data_).fit(grid_, mostColumns_);
    setBackgroundBrush(palette().color(QPalette::Base));
    chart()->setFont(font());
    fillChart(*chart(), *data_, grid_, palette());
    chart()->layout()->activate();
    viewport()->update();
    emit viewChanged();
}

void Plot::changeEvent(QEvent* event) {
    QChartView::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        layOut();
}

void Plot::resizeEvent(QResizeEvent* event) {
    QChartView::resizeEvent(event);
    layOut();
}

void Plot::drawForeground(QPainter* painter, const QRectF& /*rect*/) {
    const int line = fontMetrics().height();
    QColor shade = palette().color(QPalette::Text);
    painter->setFont(font());
    painter->setPen(shade);
    if (hasCaption_) {
        QRect row(line, line / 2, width() - 2 * line, line * 3 / 2);
        const QString cut =
            grid_.rows.count < grid_.rows.total || grid_.columns.count < grid_.columns.total
                ? "Only the first part is shown. "
                : "";
        for (const QString& text : {qt(data_->title), cut + qt(data_->note)}) {
            painter->drawText(
                row, fontMetrics().elidedText(inOneLine(text), Qt::ElideRight, row.width()));
            painter->setPen(mutedColour(palette()));
            row.translate(0, line * 5 / 4);
        }
    }
    paintChartLabels(*painter, frameOf(*data_), grid_, font(), palette());

    painter->setRenderHint(QPainter::Antialiasing, false);
    painter->setPen(hasFocus() ? shade : mutedColour(palette()));
    painter->setBrush(Qt::NoBrush);
    if (grid_.shows(current_))
        painter->drawRect(grid_.cellOf(current_).adjusted(-1, 0, 0, -1));
    shade.setAlphaF(0.15F);
    if (pressed_ && draggedTo_)
        painter->fillRect(QRectF(QPointF(pressed_->x(), grid_.area.top()),
                                 QPointF(*draggedTo_, grid_.area.bottom()))
                              .normalized(),
                          shade);
    QColor veil = palette().color(QPalette::Base);
    veil.setAlphaF(static_cast<float>(1 - staleOpacity));
    if (isStale_)
        painter->fillRect(rect(), veil);
}

bool Plot::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QChartView::viewportEvent(event);
    const auto& help = *static_cast<QHelpEvent*>(event);
    const auto mark = grid_.markAt(help.pos());
    QToolTip::showText(help.globalPos(), mark ? plainTip(qt(describe(data_->marks[*mark]))) : "",
                       this);
    return true;
}

void Plot::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton)
        pressed_ = event->position();
}

void Plot::mouseMoveEvent(QMouseEvent* event) {
    const QPointF point = event->position();
    viewport()->setCursor(grid_.markAt(point) && !isStale_ ? Qt::PointingHandCursor
                                                           : Qt::ArrowCursor);
    if (pressed_ && data_->form == ChartForm::Line &&
        (draggedTo_ || std::abs(point.x() - pressed_->x()) >= QApplication::startDragDistance())) {
        draggedTo_ = point.x();
        viewport()->update();
    }
}

void Plot::mouseReleaseEvent(QMouseEvent* /*event*/) {
    const auto from = std::exchange(pressed_, {});
    const auto to = std::exchange(draggedTo_, {});
    if (from && to) {
        const int first = grid_.columnAt(std::min(from->x(), *to));
        mostColumns_ = std::max(grid_.columnAt(std::max(from->x(), *to)) - first + 1, 2);
        grid_.columns.first = first;
        layOut();
    } else if (const auto mark = from ? grid_.markAt(*from) : std::nullopt; mark && !isStale_) {
        current_ = *mark;
        viewport()->update();
        emit picked(*mark, grid_.verdictAt(*data_, *mark, *from));
    }
}

void Plot::wheelEvent(QWheelEvent* event) {
    constexpr int anglePerRow = 40;
    const QPoint steps = event->angleDelta() / anglePerRow;
    const bool hasRows = grid_.rows.total > 1;
    scrollTo(grid_.rows.first - (hasRows ? steps.y() : 0),
             grid_.columns.first - steps.x() - (hasRows ? 0 : steps.y()));
}

void Plot::keyPressEvent(QKeyEvent* event) {
    if (data_->marks.empty())
        return event->ignore();
    const int last = static_cast<int>(data_->marks.size()) - 1;
    const int down = grid_.rows.total > 1 ? grid_.columns.total : 1;
    const int page = grid_.rows.total > 1 ? grid_.rows.count * down : grid_.columns.count;
    const std::map<int, int> steps = {{Qt::Key_Left, -1},      {Qt::Key_Right, 1},
                                      {Qt::Key_Up, -down},     {Qt::Key_Down, down},
                                      {Qt::Key_PageUp, -page}, {Qt::Key_PageDown, page},
                                      {Qt::Key_Home, -last},   {Qt::Key_End, last}};
    if (const auto step = steps.find(event->key()); step != steps.end()) {
        const bool isFirstKey = current_ < 0 && event->key() != Qt::Key_End;
        current_ = isFirstKey ? 0 : std::clamp(std::max(current_, 0) + step->second, 0, last);
        grid_.rows.bringIntoView(current_ / grid_.columns.total);
        grid_.columns.bringIntoView(current_ % grid_.columns.total);
        setAccessibleDescription(qt(describe(data_->marks[current_])));
        return layOut();
    }
    if (!isEnter(*event) || current_ < 0 || isStale_)
        return event->ignore();
    emit picked(current_, core::VerdictFilter::All);
}

QPicture pictureOf(ChartPtr chart) {
    Plot plot;
    plot.layOutForExport(std::move(chart));
    QPicture picture;
    {
        QPainter painter(&picture);
        painter.setRenderHint(QPainter::Antialiasing);
        plot.render(&painter, plot.rect(), plot.rect());
    }
    picture.setBoundingRect(plot.rect());
    return picture;
}

} // namespace dltl::ui
