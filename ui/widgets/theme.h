// Every colour, mark and icon of the window, derived from the palette.
#pragma once

#include "views/tables/cell_table.h"

#include <QColor>
#include <QFont>
#include <QIcon>
#include <QPalette>

class QPainter;

namespace dltl::ui {

using core::markOf;
using core::Truth;

inline Truth truthOf(bool value) {
    return value ? Truth::True : Truth::False;
}

enum class Theme { System, Light, Dark };

void applyTheme(Theme theme);

bool isDark(const QPalette& palette);

/// Hues that colour-blind people tell apart. They are alike in brightness, so a mark goes with
/// them.
QColor truthColour(Truth truth, const QPalette& palette);
/// For a background under normal text.
QColor truthTint(Truth truth, const QPalette& palette);
/// Hues for a few kinds of things, other than those of truth.
QColor categoryColour(int category);
/// For links, the selection and the main button.
QColor accentColour(const QPalette& palette);
/// The rail is dark in either theme.
QColor railColour(const QPalette& palette);
QColor railAccentColour();
/// For bars that stand for no outcome.
QColor neutralColour(const QPalette& palette);
/// A background for normal text. `hue` is that of a `core::ActivityProfile`.
QColor activityColour(std::uint32_t hue, const QPalette& palette);

enum class SyntaxHue { Keyword, Name, Text, Comment };

QColor syntaxColour(SyntaxHue hue, const QPalette& palette);
QColor errorColour(const QPalette& palette);
QColor warningColour(const QPalette& palette);
QColor mutedColour(const QPalette& palette);
/// For rules and grid lines.
QColor lineColour(const QPalette& palette);

/// `share` of the way from one colour to the other.
QColor mixed(const QColor& from, const QColor& to, double share);

/// What is left of the contrast of a result that is no longer current.
inline constexpr double staleOpacity = 0.35;

/// A tick, a cross, a hollow dot, a clock or a question mark, in the middle of `box`.
void paintMark(QPainter& painter, const QRectF& box, Truth truth, const QPalette& palette);

/// A fixed-width font of the size of `beside`.
QFont codeFont(const QFont& beside);
QFont scaledFont(QFont font, double factor);
QFont boldFont(QFont font, bool isBold = true);

/// "true", "false", "pending" or "unknown"; empty for none.
QString wordFor(Truth truth);

void paintTallyBar(QPainter& painter, const QRectF& box, const core::Tally& tally,
                   const QPalette& palette);

/// `name` is that of a file in resources/icons. It takes its colour from the palette whenever it is
/// painted.
QIcon icon(const QString& name);
void paintIcon(QPainter& painter, const QRect& box, const QString& name, const QColor& colour);

/// On one line in the painter's font, and cut to fit the box.
void paintLine(QPainter& painter, const QRect& box, Qt::Alignment alignment, const QString& text,
               const QColor& colour, Qt::TextElideMode cut = Qt::ElideRight);

/// With a line around it, unless `edge` is not valid.
void paintRounded(QPainter& painter, const QRectF& box, double radius, const QColor& fill,
                  const QColor& edge = {});

} // namespace dltl::ui
