#include "editing/token_styles.h"

#include "base/qt_text.h"
#include "expr/python_lexer.h"
#include "formula/lexer.h"
#include "formula/spelling.h"
#include "graph/lexer.h"

#include <QRegularExpression>

#include <algorithm>
#include <utility>

namespace dltl::core {
namespace {

int unitsIn(std::string_view text) {
    return static_cast<int>(qt(text).size());
}

TokenStyle styleOfPython(const QString& token) {
    if (token.front() == '"' || token.front() == '\'')
        return TokenStyle::Text;
    if (token.front().isDigit())
        return TokenStyle::Name;
    return isPythonKeyword(token.toStdString()) ? TokenStyle::Keyword : TokenStyle::Plain;
}

TokenStyle styleOfDltl(const Token& token) {
    const std::string_view text = token.text;
    if (token.kind == TokenKind::Symbol || text == "true" || text == "false")
        return TokenStyle::Symbol;
    if (findOperator(text) != nullptr || countedOperator(text))
        return TokenStyle::Keyword;
    if (token.kind == TokenKind::Freeze)
        return TokenStyle::Name;
    return text.starts_with('"')   ? TokenStyle::Text
           : text.starts_with('?') ? TokenStyle::Macro
                                   : TokenStyle::Plain;
}

TokenStyle styleOfSparql(RdfToken::Kind kind) {
    using Kind = RdfToken::Kind;
    return kind == Kind::Word                             ? TokenStyle::Keyword
           : kind == Kind::Variable                       ? TokenStyle::Name
           : kind == Kind::String || kind == Kind::Number ? TokenStyle::Text
           : kind == Kind::Comment                        ? TokenStyle::Comment
                                                          : TokenStyle::Plain;
}

/// `start` is that of its opening quote, which may be on an earlier line.
void styleExpression(const QString& text, int start, StyledLine& styled) {
    static const QRegularExpression token(R"re('(?:\\.|[^'\\])*'?|\w+|[^"\s\w'])re");
    for (const QRegularExpressionMatch& match : token.globalMatch(text))
        styled.runs.push_back({start + static_cast<int>(match.capturedStart()),
                               static_cast<int>(match.capturedLength()),
                               styleOfPython(match.captured())});
}

StyledLine styleDltlLine(std::string_view line, char openQuote, bool isSentence) {
    const std::string opening(openQuote != 0 ? 1 : 0, openQuote);
    const std::string text = opening + std::string(line);
    StyledLine styled;
    int position = -static_cast<int>(opening.size());
    std::size_t offset = 0;
    for (Token token = nextToken(text, 0); token.kind != TokenKind::End;
         token = nextToken(text, offset)) {
        const int start =
            position + unitsIn(std::string_view(text).substr(offset, token.span.begin - offset));
        position = start + unitsIn(token.text);
        offset = token.span.end;
        styled.runs.push_back(
            {std::max(start, 0), position - std::max(start, 0), styleOfDltl(token)});
        if (token.text.starts_with('"') && !isSentence)
            styleExpression(qt(token.text), start, styled);
        if (token.kind == TokenKind::Unclosed)
            styled.openQuote = token.text[0];
    }
    return styled;
}

StyledLine stylePythonLine(std::string_view line, char openQuote) {
    static const QRegularExpression token(
        R"re(("""|''')(?:\\.?|.)*?(\1|$)|(["'])(?:\\.|.)*?\3|#.*|\w+)re");
    const QString opening(openQuote != 0 ? 3 : 0, QLatin1Char(openQuote));
    StyledLine styled;
    for (const QRegularExpressionMatch& match : token.globalMatch(opening + qt(line))) {
        const auto start =
            static_cast<int>(std::max<qsizetype>(match.capturedStart() - opening.size(), 0));
        styled.runs.push_back({start,
                               static_cast<int>(match.capturedEnd() - opening.size()) - start,
                               match.captured().front() == '#' ? TokenStyle::Comment
                                                               : styleOfPython(match.captured())});
        if (match.capturedLength(1) > 0 && match.capturedLength(2) == 0)
            styled.openQuote = match.captured(1).front().toLatin1();
    }
    return styled;
}

StyledLine styleSparqlLine(std::string_view line) {
    RdfLexer lexer(line);
    StyledLine styled;
    bool namesProposition = false;
    int position = 0;
    const char* measured = line.data();
    for (RdfToken token = lexer.next(); token.kind != RdfToken::Kind::End; token = lexer.next()) {
        position += unitsIn({std::exchange(measured, token.text.data()), token.text.data()});
        if (!std::exchange(namesProposition, token.is("DEFINE") || token.is("AS")))
            styled.runs.push_back({position, unitsIn(token.text), styleOfSparql(token.kind)});
    }
    return styled;
}

} // namespace

StyledLine styleLine(std::string_view line, CodeLanguage language, char openQuote,
                     bool isSentence) {
    return language == CodeLanguage::Dltl     ? styleDltlLine(line, openQuote, isSentence)
           : language == CodeLanguage::Python ? stylePythonLine(line, openQuote)
                                              : styleSparqlLine(line);
}

} // namespace dltl::core
