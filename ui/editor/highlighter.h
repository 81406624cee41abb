// Colours a formula, a Python file or a query. The build picks one of two ways to do it.
#pragma once

#include "editing/token_styles.h"
#include "widgets/theme.h"

#include <QPalette>
#include <QSyntaxHighlighter>

namespace dltl::ui {

using Language = core::CodeLanguage;

/// It belongs to the document. Another palette takes another highlighter.
QSyntaxHighlighter* makeHighlighter(QTextDocument& document, const QPalette& palette,
                                    Language language = Language::Dltl);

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

/// By the styles that core gives to a line's tokens.
class TokenHighlighter : public LexerHighlighter {
public:
    TokenHighlighter(QTextDocument& document, const QPalette& palette, Language language)
        : LexerHighlighter(document, palette), language_(language) {}

protected:
    void highlightBlock(const QString& line) override;

private:
    Language language_;
};

} // namespace dltl::ui
