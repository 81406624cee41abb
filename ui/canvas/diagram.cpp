#include "canvas/diagram.h"

#include "widgets/theme.h"

#include <QPainter>
#include <QtMath>

namespace dltl::ui {
namespace {

constexpr double markedWidth = 2.6;

QColor heated(const QColor& plain, double heat, const QPalette& palette) {
    constexpr double palest = 0.4;
    return heat == 0 ? plain
                     : mixed(palette.color(QPalette::Base), truthColour(Truth::False, palette),
                             palest + (1 - palest) * heat);
}

/// Colour alone is not seen by everyone.
void markIfHot(QPainter& painter, QPointF centre, double heat, const QPalette& palette) {
    const double side = painter.fontMetrics().height();
    if (heat >= 0.75)
        paintMark(painter, QRectF(centre - QPointF(side, side) / 2, QSizeF(side, side)),
                  Truth::False, palette);
}

void paintArrow(QPainter& painter, const core::Diagram::Arrow& arrow,
                const Layout::PlacedArrow& placed, const QPalette& palette) {
    const QColor colour = arrow.isMarked ? truthColour(Truth::True, palette)
                                         : heated(mutedColour(palette), arrow.heat, palette);
    const double width = arrow.isMarked ? markedWidth : arrow.width + (arrow.heat > 0 ? 0.8 : 0);
    QPen pen(colour, width, Qt::SolidLine, Qt::FlatCap);
    if (arrow.isDashed)
        pen.setDashPattern({1 + 3 / width, 1 + 1 / width});
    painter.setPen(pen);
    painter.setBrush(Qt::NoBrush);
    painter.drawPath(placed.path);
    const QPointF base = placed.path.currentPosition();
    const QPointF along = placed.tip - base;
    const double length = std::max(1.0, QLineF(base, placed.tip).length());
    const QPointF across = QPointF(-along.y(), along.x()) * (0.3 + 0.85 * width / length);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF({placed.tip, base + across, base - across}));
    painter.setPen(arrow.heat > 0 ? truthColour(Truth::False, palette) : colour);
    painter.drawText(placed.labelRect, Qt::AlignCenter | Qt::TextDontClip, placed.label);
    markIfHot(painter, QPointF(placed.labelRect.right() + 2, placed.labelRect.center().y()),
              arrow.heat, palette);
}

void paintBox(QPainter& painter, const core::Diagram::Box& box, const Layout::PlacedBox& placed,
              QFont font, const QPalette& palette) {
    const QColor base = palette.color(QPalette::Base);
    const QColor hue = box.heat > 0   ? truthColour(Truth::False, palette)
                       : box.category ? categoryColour(*box.category)
                                      : mutedColour(palette);
    painter.setPen(box.isMarked ? QPen(truthColour(Truth::True, palette), markedWidth)
                                : QPen(hue, 1));
    painter.setBrush(mixed(base, hue,
                           box.heat > 0   ? 0.12 + 0.35 * box.heat
                           : box.category ? 0.28
                           : box.isSquare ? 0
                                          : 0.14));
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
    markIfHot(painter, placed.rect.bottomRight() - QPointF(0.6, 0.6) * line, box.heat, palette);
}

} // namespace

DiagramPart PlacedDiagram::partAt(QPointF place, double reach) const {
    for (std::size_t i = 0; i < layout.boxes.size(); ++i)
        if (layout.boxes[i].rect.contains(place))
            return {.box = static_cast<int>(i)};
    DiagramPart nearest;
    for (std::size_t i = 0; i < layout.arrows.size(); ++i) {
        const Layout::PlacedArrow& arrow = layout.arrows[i];
        if (!arrow.label.isEmpty() && arrow.labelRect.contains(place))
            nearest.arrow = nearest.arrow < 0 ? static_cast<int>(i) : nearest.arrow;
        const double margin = reach + arrows[i].width;
        if (!arrow.path.controlPointRect()
                 .adjusted(-margin, -margin, margin, margin)
                 .contains(place))
            continue;
        const int samples = qCeil(arrow.path.length() / 3);
        for (int k = 0; k < samples; ++k) {
            const double distance =
                QLineF(arrow.path.pointAtPercent(k / static_cast<double>(samples)), place)
                    .length() -
                arrows[i].width / 2;
            if (distance < reach) {
                reach = distance;
                nearest.arrow = static_cast<int>(i);
            }
        }
    }
    return nearest;
}

QFont smallFontOf(const QFont& font) {
    QFont small = font;
    small.setPointSizeF(QFontInfo(font).pointSizeF() * 0.88);
    return small;
}

void paintDiagram(QPainter& painter, const PlacedDiagram& diagram, const QPalette& palette) {
    const Layout& layout = diagram.layout;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(smallFontOf(layout.font));
    for (std::size_t i = 0; i < layout.arrows.size(); ++i)
        paintArrow(painter, diagram.arrows[i], layout.arrows[i], palette);
    for (std::size_t i = 0; i < layout.boxes.size(); ++i)
        paintBox(painter, diagram.boxes[i], layout.boxes[i], layout.font, palette);
}

} // namespace dltl::ui
