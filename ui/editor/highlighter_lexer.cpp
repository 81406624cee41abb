// For systems without KSyntaxHighlighting: colours the core lexer's tokens.
#include "common/text.h"
#include "common/theme.h"
#include "editor/highlighter.h"
#include "formula/lexer.h"
#include "formula/spelling.h"

#include <QSyntaxHighlighter>

namespace dltl::ui {
namespace {

class TokenHighlighter : public QSyntaxHighlighter {
public:
    TokenHighlighter(QTextDocument& document, bool isDark)
        : QSyntaxHighlighter(&document), isDark_(isDark) {}

protected:
    /// A line's state is the quote that is still open at its end.
    void highlightBlock(const QString& line) override {
        const std::string opening(previousBlockState() > 0 ? 1 : 0,
                                  static_cast<char>(previousBlockState()));
        const std::string text = opening + line.toStdString();
        setCurrentBlockState(0);
        int position = -static_cast<int>(opening.size());
        std::size_t offset = 0;
        for (core::Token token = core::nextToken(text, 0); token.kind != core::TokenKind::End;
             token = core::nextToken(text, offset)) {
            const int start = position + positionOf(std::string_view(text).substr(offset),
                                                    token.span.begin - offset);
            position = start + positionOf(token.text, token.text.size());
            offset = token.span.end;
            setFormat(std::max(start, 0), position - std::max(start, 0), formatOf(token));
            if (token.kind == core::TokenKind::Unclosed)
                setCurrentBlockState(token.text[0]);
        }
    }

private:
    QTextCharFormat formatOf(const core::Token& token) const {
        const std::string_view text = token.text;
        if (token.kind == core::TokenKind::Symbol || text == "true" || text == "false")
            return format(0x644A9B, 0xC39BF0, false);
        if (core::findOperator(text) != nullptr || core::countedOperator(text))
            return format(0x644A9B, 0xC39BF0, true);
        if (token.kind == core::TokenKind::Freeze)
            return format(0x0057AE, 0x6CB6FF, false);
        if (text.starts_with('"') || text.starts_with('?'))
            return format(0x006E28, 0x7CCB8F, text.starts_with('?'));
        return {};
    }

    QTextCharFormat format(QRgb onLight, QRgb onDark, bool isBold) const {
        QTextCharFormat result;
        result.setForeground(QColor(isDark_ ? onDark : onLight));
        result.setFontWeight(isBold ? QFont::Bold : QFont::Normal);
        return result;
    }

    bool isDark_;
};

} // namespace

QSyntaxHighlighter* makeHighlighter(QTextDocument& document, const QPalette& palette) {
    return new TokenHighlighter(document, isDark(palette));
}

const char* highlighterName() {
    return "the built-in lexer";
}

} // namespace dltl::ui
