// For systems without KSyntaxHighlighting: colours the core lexer's tokens, and Python's plainest.
#include "editor/highlighter.h"
#include "expr/python_lexer.h"
#include "formula/lexer.h"
#include "formula/spelling.h"
#include "rules/sentence/recognition.h"
#include "widgets/text.h"

#include <QRegularExpression>

namespace dltl::ui {
namespace {

class TokenHighlighter : public LexerHighlighter {
public:
    using LexerHighlighter::LexerHighlighter;

protected:
    /// A line's state is the quote that is still open at its end.
    void highlightBlock(const QString& line) override {
        const std::string opening(previousBlockState() > 0 ? 1 : 0,
                                  static_cast<char>(previousBlockState()));
        const std::string text = opening + line.toStdString();
        const bool isSentence =
            core::looksLikeSentence(document()->firstBlock().text().toStdString());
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
            if (token.text.starts_with('"') && !isSentence)
                colourExpression(qt(token.text), start);
            if (token.kind == core::TokenKind::Unclosed)
                setCurrentBlockState(token.text[0]);
        }
    }

private:
    /// `start` is that of its opening quote, which may be on an earlier line.
    void colourExpression(const QString& text, int start) {
        static const QRegularExpression token(R"re('(?:\\.|[^'\\])*'?|\w+|[^"\s\w'])re");
        for (const QRegularExpressionMatch& match : token.globalMatch(text)) {
            const QString word = match.captured();
            setFormat(start + static_cast<int>(match.capturedStart()),
                      static_cast<int>(word.size()),
                      word[0] == '\''                             ? coloured(Hue::Text)
                      : word[0].isDigit()                         ? coloured(Hue::Name)
                      : core::isPythonKeyword(word.toStdString()) ? coloured(Hue::Keyword, true)
                                                                  : QTextCharFormat());
        }
    }

    QTextCharFormat formatOf(const core::Token& token) const {
        const std::string_view text = token.text;
        if (token.kind == core::TokenKind::Symbol || text == "true" || text == "false")
            return coloured(Hue::Keyword);
        if (core::findOperator(text) != nullptr || core::countedOperator(text))
            return coloured(Hue::Keyword, true);
        if (token.kind == core::TokenKind::Freeze)
            return coloured(Hue::Name);
        if (text.starts_with('"') || text.starts_with('?'))
            return coloured(Hue::Text, text.starts_with('?'));
        return {};
    }
};

class PythonHighlighter : public LexerHighlighter {
public:
    using LexerHighlighter::LexerHighlighter;

protected:
    /// A line's state is the character of the triple quote that is still open at its end.
    void highlightBlock(const QString& line) override {
        static const QRegularExpression token(
            R"re(("""|''')(?:\\.?|.)*?(\1|$)|(["'])(?:\\.|.)*?\3|#.*|\w+)re");
        const QString opening(previousBlockState() > 0 ? 3 : 0,
                              QChar(std::max(previousBlockState(), 0)));
        setCurrentBlockState(0);
        for (const QRegularExpressionMatch& match : token.globalMatch(opening + line)) {
            const auto start =
                static_cast<int>(std::max<qsizetype>(match.capturedStart() - opening.size(), 0));
            setFormat(start, static_cast<int>(match.capturedEnd() - opening.size()) - start,
                      formatOf(match.captured()));
            if (match.capturedLength(1) > 0 && match.capturedLength(2) == 0)
                setCurrentBlockState(match.captured(1).front().unicode());
        }
    }

private:
    QTextCharFormat formatOf(const QString& token) const {
        if (token.front() == '#')
            return coloured(Hue::Comment);
        if (token.front() == '"' || token.front() == '\'')
            return coloured(Hue::Text);
        if (token.front().isDigit())
            return coloured(Hue::Name);
        return core::isPythonKeyword(token.toStdString()) ? coloured(Hue::Keyword, true)
                                                          : QTextCharFormat();
    }
};

} // namespace

QSyntaxHighlighter* makeHighlighter(QTextDocument& document, const QPalette& palette,
                                    Language language) {
    if (language == Language::Python)
        return new PythonHighlighter(document, palette);
    return new TokenHighlighter(document, palette);
}

const char* highlighterName() {
    return "the built-in lexer";
}

} // namespace dltl::ui
