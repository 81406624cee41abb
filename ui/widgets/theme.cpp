#include "widgets/theme.h"

#include <QApplication>
#include <QFontDatabase>
#include <QPainter>
#include <QStyle>
#include <QToolTip>

namespace dltl::ui {
namespace {

struct Scheme {
    QColor window;
    QColor base;
    QColor button;
    QColor text;
    QColor highlight;
};

QPalette paletteOf(const Scheme& scheme) {
    QPalette palette(scheme.button, scheme.window);
    palette.setColor(QPalette::Base, scheme.base);
    palette.setColor(QPalette::ToolTipBase, scheme.base);
    palette.setColor(QPalette::AlternateBase, mixed(scheme.base, scheme.text, 0.04));
    palette.setColor(QPalette::Highlight, scheme.highlight);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::PlaceholderText, mixed(scheme.base, scheme.text, 0.6));
    for (const QPalette::ColorRole role :
         {QPalette::Text, QPalette::WindowText, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, scheme.text);
        palette.setColor(QPalette::Disabled, role, mixed(scheme.window, scheme.text, 0.42));
    }
    return palette;
}

} // namespace

void applyTheme(Theme theme) {
    static const QString systemStyle = QApplication::style()->name();
    // The native styles of Windows and macOS ignore much of a palette.
    if (const QString style = theme == Theme::System ? systemStyle : "fusion";
        style != QApplication::style()->name())
        QApplication::setStyle(style);
    QPalette palette = QPalette();
    palette.setResolveMask(0);
    if (theme == Theme::Light)
        palette = paletteOf({0xF3F3F4, 0xFFFFFF, 0xF6F6F7, 0x1C1C1E, 0x3B6EA5});
    if (theme == Theme::Dark)
        palette = paletteOf({0x2D2D30, 0x1E1E1E, 0x3A3A3E, 0xE4E4E6, 0x3B6EA5});
    QApplication::setPalette(palette);
    QToolTip::setPalette(QApplication::palette());
}

bool isDark(const QPalette& palette) {
    return palette.color(QPalette::Base).lightness() < 128;
}

QColor truthColour(Truth truth, const QPalette& palette) {
    constexpr QRgb light[] = {0x0072B2, 0xD55E00, 0x767676};
    constexpr QRgb dark[] = {0x56B4E9, 0xE69F00, 0x9A9A9A};
    return (isDark(palette) ? dark : light)[static_cast<int>(truth)];
}

QColor truthTint(Truth truth, const QPalette& palette) {
    return mixed(palette.color(QPalette::Base), truthColour(truth, palette), 0.15);
}

QColor categoryColour(int category) {
    constexpr QRgb hues[] = {0x009E73, 0xCC79A7, 0xC9B400};
    return hues[category % std::ssize(hues)];
}

QColor errorColour(const QPalette& palette) {
    return isDark(palette) ? 0xFF7B72 : 0xC01C28;
}

QColor warningColour(const QPalette& palette) {
    return isDark(palette) ? 0xE3C55B : 0x8A6100;
}

QColor mutedColour(const QPalette& palette) {
    return mixed(palette.color(QPalette::Base), palette.color(QPalette::Text), 0.64);
}

QColor lineColour(const QPalette& palette) {
    return mixed(palette.color(QPalette::Base), palette.color(QPalette::Text), 0.14);
}

QColor mixed(const QColor& from, const QColor& to, double share) {
    const auto mix = [&](int a, int b) { return qRound(a + (b - a) * share); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

void paintMark(QPainter& painter, const QRectF& box, Truth truth, const QPalette& palette) {
    const double size =
        std::min({box.width() - 3, box.height() - 3, painter.fontMetrics().height() * 0.5});
    const auto at = [&](double x, double y) { return box.center() + QPointF(x, y) * size; };
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(truthColour(truth, palette), truth == Truth::Unknown ? 1.2 : size / 4.2));
    if (truth == Truth::True) {
        const QPointF tick[] = {at(-0.45, 0.05), at(-0.12, 0.38), at(0.48, -0.38)};
        painter.drawPolyline(tick, 3);
    } else if (truth == Truth::False) {
        painter.drawLine(at(-0.38, -0.38), at(0.38, 0.38));
        painter.drawLine(at(-0.38, 0.38), at(0.38, -0.38));
    } else {
        painter.drawEllipse(box.center(), size * 0.3, size * 0.3);
    }
    painter.restore();
}

QFont codeFont(const QFont& beside) {
    static const QStringList families =
        QFontDatabase::systemFont(QFontDatabase::FixedFont).families();
    QFont font = beside;
    font.setFamilies(families);
    font.setStyleHint(QFont::Monospace);
    return font;
}

} // namespace dltl::ui
