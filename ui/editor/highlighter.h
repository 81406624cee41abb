// Colours a formula or a Python file. The build picks one of two ways to do it.
#pragma once

#include "widgets/theme.h"

#include <QPalette>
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
        : QSyntaxHighlighter(&document), palette_(palette) {}

protected:
    using Hue = SyntaxHue;

    QTextCharFormat coloured(Hue hue, bool isBold = false) const {
        QTextCharFormat look;
        look.setForeground(syntaxColour(hue, palette_));
        look.setFontWeight(isBold ? QFont::Bold : QFont::Normal);
        return look;
    }

private:
    QPalette palette_;
};

} // namespace dltl::ui
