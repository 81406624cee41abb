// Colours a formula or a Python file. The build picks one of two ways to do it.
#pragma once

#include "widgets/theme.h"

#include <QSyntaxHighlighter>

namespace dltl::ui {

enum class Language { Dltl, Python };

/// It belongs to the document. Another palette takes another highlighter.
QSyntaxHighlighter* makeHighlighter(QTextDocument& document, const QPalette& palette,
                                    Language language = Language::Dltl);

/// The same for SPARQL, by core's lexer, since KSyntaxHighlighting has no definition of it.
QSyntaxHighlighter* makeSparqlHighlighter(QTextDocument& document, const QPalette& palette);

/// For the About box and the tests.
const char* highlighterName();

/// For the highlighters that are built on core's lexers.
class LexerHighlighter : public QSyntaxHighlighter {
public:
    LexerHighlighter(QTextDocument& document, const QPalette& palette)
        : QSyntaxHighlighter(&document), isDark_(isDark(palette)) {}

protected:
    enum class Hue { Keyword, Name, Text, Comment };

    QTextCharFormat coloured(Hue hue, bool isBold = false) const {
        constexpr QRgb light[] = {0x644A9B, 0x0057AE, 0x006E28, 0x6E6E6E};
        constexpr QRgb dark[] = {0xC39BF0, 0x6CB6FF, 0x7CCB8F, 0x9A9A9A};
        QTextCharFormat look;
        look.setForeground(QColor((isDark_ ? dark : light)[static_cast<int>(hue)]));
        look.setFontWeight(isBold ? QFont::Bold : QFont::Normal);
        return look;
    }

private:
    bool isDark_;
};

} // namespace dltl::ui
