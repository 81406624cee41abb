// Every colour and mark of the window, derived from the palette.
#pragma once

#include <QColor>
#include <QFont>
#include <QPalette>

class QPainter;

namespace dltl::ui {

enum class Truth { True, False, Unknown };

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
QColor errorColour(const QPalette& palette);
QColor warningColour(const QPalette& palette);
QColor mutedColour(const QPalette& palette);
/// For rules and grid lines.
QColor lineColour(const QPalette& palette);

/// `share` of the way from one colour to the other.
QColor mixed(const QColor& from, const QColor& to, double share);

/// What is left of the contrast of a result that is no longer current.
inline constexpr double staleOpacity = 0.35;

/// A tick, a cross or a hollow dot, in the middle of `box`.
void paintMark(QPainter& painter, const QRectF& box, Truth truth, const QPalette& palette);

/// A fixed-width font of the size of `beside`.
QFont codeFont(const QFont& beside);

} // namespace dltl::ui
