#include "canvas/canvas.h"

#include "widgets/actions.h"
#include "widgets/text.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QPicture>
#include <QToolTip>

#include <cmath>

namespace dltl::ui {
namespace {

constexpr int canvasMargin = 8;

} // namespace

Canvas::Canvas(const QString& name) {
    named(this, name);
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::OpenHandCursor);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void Canvas::setDiagram(DiagramPtr diagram) {
    const bool isAlike = diagram && diagram_ && diagram->layout.size == diagram_->layout.size;
    diagram_ = std::move(diagram);
    isAlike && !isFitted_ ? update() : fit();
}

void Canvas::fit() {
    constexpr double largest = 1.25;
    isFitted_ = true;
    if (diagram_) {
        const QSizeF whole = diagram_->layout.size;
        scale_ = std::clamp(std::min((width() - 2 * canvasMargin) / whole.width(),
                                     (height() - 2 * canvasMargin) / whole.height()),
                            0.01, largest);
        origin_ = QPointF(width() - whole.width() * scale_, height() - whole.height() * scale_) / 2;
    }
    update();
}

QTransform Canvas::view() const {
    return QTransform::fromTranslate(origin_.x(), origin_.y()).scale(scale_, scale_);
}

QPicture Canvas::picture(const QString& caption) const {
    QRect content(QPoint(), diagram_->layout.size.toSize());
    const QRect room(0, content.height() + 2 * canvasMargin,
                     std::max(content.width(), 30 * fontMetrics().height()), 0);
    const QRect words = fontMetrics().boundingRect(room, Qt::TextWordWrap, caption);
    if (!caption.isEmpty())
        content |= words;
    const QRect whole(QPoint(), content.size() + QSize(4, 4) * canvasMargin);
    QPicture recorded;
    {
        QPainter painter(&recorded);
        painter.fillRect(whole, palette().base());
        painter.translate(2 * canvasMargin, 2 * canvasMargin);
        paintDiagram(painter, *diagram_, palette());
        painter.setFont(font());
        painter.setPen(palette().color(QPalette::Text));
        painter.drawText(room, Qt::TextWordWrap | Qt::TextDontClip, caption);
    }
    recorded.setBoundingRect(whole);
    return recorded;
}

void Canvas::zoomAround(QPointF place, double steps) {
    const double scale = std::clamp(scale_ * std::pow(1.25, steps), 0.01, 8.0);
    origin_ = place - (place - origin_) * (scale / scale_);
    scale_ = scale;
    pan({});
}

/// Some of the diagram always stays in sight.
void Canvas::pan(QPointF distance) {
    if (!diagram_)
        return;
    const QSizeF shown = diagram_->layout.size * scale_;
    const auto kept = [](double start, double length, int room) {
        return std::clamp(start, room / 4.0 - length, room * 0.75);
    };
    origin_ = {kept(origin_.x() + distance.x(), shown.width(), width()),
               kept(origin_.y() + distance.y(), shown.height(), height())};
    isFitted_ = false;
    update();
}

DiagramPart Canvas::partAt(QPointF place) const {
    constexpr double reachInPixels = 5;
    return diagram_ ? diagram_->partAt(view().inverted().map(place), reachInPixels / scale_)
                    : DiagramPart();
}

bool Canvas::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto [box, arrow] = partAt(help->pos());
    const std::string tip = box >= 0     ? diagram_->boxes[box].tip
                            : arrow >= 0 ? diagram_->arrows[arrow].tip
                                         : "";
    QToolTip::showText(help->globalPos(), plainTip(qt(tip)), this);
    return true;
}

void Canvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setTransform(view(), true);
    if (diagram_)
        paintDiagram(painter, *diagram_, palette());
}

void Canvas::resizeEvent(QResizeEvent* /*event*/) {
    if (isFitted_)
        fit();
}

void Canvas::wheelEvent(QWheelEvent* event) {
    zoomAround(event->position(),
               event->angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep});
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    const double step = 3 * fontMetrics().height();
    switch (event->key()) {
    case Qt::Key_Left:
        return pan({step, 0});
    case Qt::Key_Right:
        return pan({-step, 0});
    case Qt::Key_Up:
        return pan({0, step});
    case Qt::Key_Down:
        return pan({0, -step});
    default:
        QWidget::keyPressEvent(event);
    }
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    pressed_ = grabbed_ = event->position();
    isDragged_ = false;
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    if (!event->buttons().testAnyFlags(Qt::LeftButton | Qt::MiddleButton))
        return;
    isDragged_ = isDragged_ || (event->position() - pressed_).manhattanLength() >
                                   QApplication::startDragDistance();
    if (isDragged_)
        pan(event->position() - std::exchange(grabbed_, event->position()));
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    if (!onClicked || isDragged_ || event->button() != Qt::LeftButton)
        return;
    if (const DiagramPart part = partAt(event->position()); part.box >= 0 || part.arrow >= 0)
        onClicked(part, event->globalPosition().toPoint());
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
    grabbed_ = event->position();
    isDragged_ = true; // So that its release is no click.
    const int box = partAt(event->position()).box;
    box >= 0 && onActivated ? onActivated(box) : fit();
}

void Canvas::contextMenuEvent(QContextMenuEvent* event) {
    if (onMenu)
        onMenu(partAt(event->pos()), event->globalPos());
}

void addZoomActions(Actions& actions, Canvas& canvas, const QString& group, const QString& noun) {
    actions.add(
        {group + ".zoomIn", "Zoom the " + noun + " &In", Qt::Key_Plus, "add"},
        [&canvas] { canvas.zoom(1); }, &canvas);
    actions.add(
        {group + ".zoomOut", "Zoom the " + noun + " O&ut", Qt::Key_Minus, "minus"},
        [&canvas] { canvas.zoom(-1); }, &canvas);
    actions.add(
        {group + ".fit", "&Fit the " + noun, Qt::Key_0}, [&canvas] { canvas.fit(); }, &canvas);
}

} // namespace dltl::ui
