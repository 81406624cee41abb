#include "widgets/theme.h"

#include "report/log_profile.h"
#include "views/bar_scales.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QIconEngine>
#include <QPainter>
#include <QStyle>
#include <QSvgRenderer>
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

class PaletteIcon : public QIconEngine {
public:
    explicit PaletteIcon(QString name) : name_(std::move(name)) {}

    QIconEngine* clone() const override { return new PaletteIcon(name_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode,
               QIcon::State /*state*/) override {
        paintIcon(*painter, rect, name_, colour(mode));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap pixmap(size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        paint(&painter, pixmap.rect(), mode, state);
        return pixmap;
    }

private:
    QColor colour(QIcon::Mode mode) const {
        const QPalette palette = QGuiApplication::palette();
        if (name_ == "error" || name_ == "warning")
            return name_ == "error" ? errorColour(palette) : warningColour(palette);
        return palette.color(mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active,
                             QPalette::WindowText);
    }

    QString name_;
};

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
        palette = paletteOf({0xF3F4F6, 0xFFFFFF, 0xF8F9FA, 0x1C2026, 0x2B6CA3});
    if (theme == Theme::Dark)
        palette = paletteOf({0x181A1D, 0x25282D, 0x33373D, 0xE4E6E9, 0x2B6CA3});
    QApplication::setPalette(palette);
    QToolTip::setPalette(QApplication::palette());
}

bool isDark(const QPalette& palette) {
    return palette.color(QPalette::Base).lightness() < 128;
}

QColor truthColour(Truth truth, const QPalette& palette) {
    constexpr QRgb light[] = {0x0072B2, 0xD55E00, 0x767676, 0x9A7700, 0x8A56A6};
    constexpr QRgb dark[] = {0x56B4E9, 0xE69F00, 0x9A9A9A, 0xF0E442, 0xCC79A7};
    return (isDark(palette) ? dark : light)[static_cast<int>(truth)];
}

QColor truthTint(Truth truth, const QPalette& palette) {
    return mixed(palette.color(QPalette::Base), truthColour(truth, palette), 0.15);
}

QColor categoryColour(int category) {
    constexpr QRgb hues[] = {0x009E73, 0xCC79A7, 0xC9B400};
    return hues[category % std::ssize(hues)];
}

QColor accentColour(const QPalette& palette) {
    return truthColour(Truth::True, palette);
}

QColor railColour(const QPalette& palette) {
    return isDark(palette) ? 0x0E1013 : 0x1F2933;
}

QColor railAccentColour() {
    return 0x56B4E9;
}

QColor neutralColour(const QPalette& palette) {
    return isDark(palette) ? 0x6F8499 : 0x7D93A8;
}

QColor activityColour(std::uint32_t hue, const QPalette& palette) {
    const int shade = hue % 2 == 0 ? 0 : 22; // Neighbours on the wheel differ in lightness too.
    return QColor::fromHsl(static_cast<int>(hue * 360 / core::activityHues),
                           isDark(palette) ? 80 : 140, isDark(palette) ? 72 + shade : 222 - shade);
}

QColor syntaxColour(SyntaxHue hue, const QPalette& palette) {
    constexpr QRgb light[] = {0x644A9B, 0x0057AE, 0x006E28, 0x6E6E6E};
    constexpr QRgb dark[] = {0xC39BF0, 0x6CB6FF, 0x7CCB8F, 0x9A9A9A};
    return (isDark(palette) ? dark : light)[static_cast<int>(hue)];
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
    painter.setPen(QPen(truthColour(truth, palette), truth >= Truth::None ? 1.2 : size / 4.2));
    if (truth == Truth::True) {
        const QPointF tick[] = {at(-0.45, 0.05), at(-0.12, 0.38), at(0.48, -0.38)};
        painter.drawPolyline(tick, 3);
    } else if (truth == Truth::False) {
        painter.drawLine(at(-0.38, -0.38), at(0.38, 0.38));
        painter.drawLine(at(-0.38, 0.38), at(0.38, -0.38));
    } else if (truth == Truth::Pending) {
        const QPointF hands[] = {at(0, -0.35), at(0, 0), at(0.28, 0.12)};
        painter.drawEllipse(box.center(), size * 0.55, size * 0.55);
        painter.drawPolyline(hands, 3);
    } else if (truth == Truth::Unknown) {
        painter.setFont(boldFont(painter.font()));
        painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, "?");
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

QFont scaledFont(QFont font, double factor) {
    font.setPointSizeF(font.pointSizeF() * factor);
    return font;
}

QFont boldFont(QFont font, bool isBold) {
    font.setBold(isBold);
    return font;
}

QString wordFor(Truth truth) {
    return std::array{"true", "false", "", "pending", "unknown"}[static_cast<std::size_t>(truth)];
}

void paintTallyBar(QPainter& painter, const QRectF& box, const core::Tally& tally,
                   const QPalette& palette) {
    constexpr double leastPart = 3;
    if (box.width() <= 5 * leastPart)
        return;
    double x = box.left();
    for (const core::Outcome verdict : core::allOutcomes) {
        const double left = std::round(x);
        x += core::barLength(tally, verdict, box.width() + 1, leastPart);
        if (tally.of(verdict) > 0)
            painter.fillRect(QRectF(left, box.top(), std::round(x) - left - 1, box.height()),
                             // What is not applicable would otherwise be the loudest part.
                             mixed(palette.color(QPalette::Base),
                                   truthColour(markOf(verdict), palette),
                                   verdict == core::Outcome::NotApplicable ? 0.4 : 1));
    }
}

QIcon icon(const QString& name) {
    return QIcon(new PaletteIcon(name));
}

void paintIcon(QPainter& painter, const QRect& box, const QString& name, const QColor& colour) {
    if (QFile file(":/dltl/icons/" + name + ".svg"); file.open(QIODevice::ReadOnly))
        QSvgRenderer(file.readAll().replace("currentColor", colour.name().toLatin1()))
            .render(&painter, box);
}

void paintLine(QPainter& painter, const QRect& box, Qt::Alignment alignment, const QString& text,
               const QColor& colour, Qt::TextElideMode cut) {
    painter.setPen(colour);
    painter.drawText(box, alignment.toInt() | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text, cut, box.width()));
}

void paintRounded(QPainter& painter, const QRectF& box, double radius, const QColor& fill,
                  const QColor& edge) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(edge.isValid() ? QPen(edge) : QPen(Qt::NoPen));
    painter.setBrush(fill);
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter.restore();
}

} // namespace dltl::ui
