#include "canvas/diagram.h"

#include "common/theme.h"

#include <QPainter>

namespace dltl::ui {
namespace {

constexpr double markedWidth = 2.6;

void paintArrow(QPainter& painter, const Arrow& arrow, const Layout::PlacedArrow& placed,
                const QPalette& palette) {
    const QColor colour = arrow.isMarked ? truthColour(Truth::True, palette) : mutedColour(palette);
    painter.setPen(QPen(colour, arrow.isMarked ? markedWidth : 1,
                        arrow.isDashed ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap));
    painter.setBrush(Qt::NoBrush);
    painter.drawPath(placed.path);
    const QPointF base = placed.path.currentPosition();
    const QPointF along = placed.tip - base;
    const QPointF across = QPointF(-along.y(), along.x()) * (arrow.isMarked ? 0.65 : 0.42);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF({placed.tip, base + across, base - across}));
    painter.setPen(colour);
    painter.drawText(placed.labelRect, Qt::AlignCenter | Qt::TextDontClip, placed.label);
}

void paintBox(QPainter& painter, const Box& box, const Layout::PlacedBox& placed, QFont font,
              const QPalette& palette) {
    const QColor base = palette.color(QPalette::Base);
    const QColor hue = box.category ? categoryColour(*box.category) : mutedColour(palette);
    painter.setPen(box.isMarked ? QPen(truthColour(Truth::True, palette), markedWidth)
                                : QPen(hue, 1));
    painter.setBrush(mixed(base, hue, box.category ? 0.28 : box.isSquare ? 0 : 0.14));
    const double radius = box.isSquare ? 0 : 9;
    painter.drawRoundedRect(placed.rect, radius, radius);

    const QFont small = smallFontOf(font);
    font.setBold(box.isBold);
    const double line = QFontMetricsF(font).height();
    QRectF text = placed.rect.adjusted(0, 0.2 * line, 0, 0);
    painter.setFont(font);
    painter.setPen(palette.color(QPalette::Text));
    for (const QString& each : placed.lines) {
        painter.drawText(text, Qt::AlignHCenter | Qt::TextDontClip, each);
        text.translate(0, line);
    }
    painter.setFont(small);
    painter.setPen(mixed(base, palette.color(QPalette::Text), 0.78));
    painter.drawText(text, Qt::AlignHCenter | Qt::TextDontClip, placed.subtitle);
}

} // namespace

int Diagram::boxAt(QPointF place) const {
    for (std::size_t i = 0; i < layout.boxes.size(); ++i)
        if (layout.boxes[i].rect.contains(place))
            return static_cast<int>(i);
    return -1;
}

QFont smallFontOf(const QFont& font) {
    QFont small = font;
    small.setPointSizeF(QFontInfo(font).pointSizeF() * 0.88);
    return small;
}

void paintDiagram(QPainter& painter, const Diagram& diagram, const QPalette& palette) {
    const Layout& layout = diagram.layout;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(smallFontOf(layout.font));
    for (std::size_t i = 0; i < layout.arrows.size(); ++i)
        paintArrow(painter, diagram.arrows[i], layout.arrows[i], palette);
    for (std::size_t i = 0; i < layout.boxes.size(); ++i)
        paintBox(painter, diagram.boxes[i], layout.boxes[i], layout.font, palette);
}

} // namespace dltl::ui
