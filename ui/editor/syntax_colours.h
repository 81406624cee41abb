// The colours of the highlighters that are built on core's lexers.
#pragma once

#include "widgets/theme.h"

#include <QTextCharFormat>

namespace dltl::ui {

struct SyntaxColours {
    QRgb keyword;
    QRgb name;
    QRgb text;
    QRgb comment;
};

inline SyntaxColours syntaxColours(const QPalette& palette) {
    return isDark(palette) ? SyntaxColours{0xC39BF0, 0x6CB6FF, 0x7CCB8F, 0x9A9A9A}
                           : SyntaxColours{0x644A9B, 0x0057AE, 0x006E28, 0x6E6E6E};
}

inline QTextCharFormat colouredFormat(QRgb colour, bool isBold) {
    QTextCharFormat result;
    result.setForeground(QColor(colour));
    result.setFontWeight(isBold ? QFont::Bold : QFont::Normal);
    return result;
}

} // namespace dltl::ui
