#include "formula/lexer.h"

#include "base/text.h"
#include "formula/formula.h"

namespace dltl::core {

std::size_t quotedEnd(std::string_view text, std::size_t open) {
    for (std::size_t at = open + 1; at < text.size(); ++at) {
        if (text[at] == text[open])
            return at + 1;
        if (text[at] == '\\' && text[open] == '\'')
            ++at;
    }
    return std::string_view::npos;
}

Token nextToken(std::string_view formula, std::size_t offset) {
    Character first = characterAt(formula, offset);
    while (isSpace(first.value) || first.value == U'$') {
        offset += first.bytes;
        first = characterAt(formula, offset);
    }
    const std::string_view rest = formula.substr(offset);
    const auto token = [&](TokenKind kind, std::size_t length) {
        return Token{kind, rest.substr(0, length), {offset, offset + length}};
    };

    if (rest.empty())
        return token(TokenKind::End, 0);
    if (rest[0] == '(' || rest[0] == ')')
        return token(rest[0] == '(' ? TokenKind::Open : TokenKind::Close, 1);
    if (rest[0] == '\'' || rest[0] == '"') {
        const std::size_t end = quotedEnd(rest, 0);
        if (end == std::string_view::npos)
            return token(TokenKind::Unclosed, rest.size());
        return token(rest[0] == '"' ? TokenKind::Data : TokenKind::QuotedAtom, end);
    }
    for (const std::string_view symbol : {"!", "&", "|", "->", "<->"})
        if (rest.starts_with(symbol))
            return token(TokenKind::Symbol, symbol.size());
    if (rest[0] >= 'a' && rest[0] <= 'z' && rest.substr(1).starts_with('.'))
        return token(TokenKind::Freeze, 2);
    if (const std::size_t open = groupWord.size();
        rest.starts_with(groupWord) && rest.substr(open).starts_with('[')) {
        const std::size_t close = rest.substr(open + 1).starts_with('\'')
                                      ? quotedEnd(rest, open + 1)
                                      : wordEnd(rest, open + 1);
        if (close > open + 1 && close < rest.size() && rest[close] == ']')
            return token(TokenKind::Per, close + 1);
    }
    if (rest[0] == '?')
        return token(TokenKind::Invalid, wordEnd(rest, 1));
    if (const std::size_t length = wordEnd(rest, 0); length > 0)
        return token(isAsciiDigit(rest[0]) ? TokenKind::Invalid : TokenKind::Word, length);
    return token(TokenKind::Invalid, first.bytes);
}

} // namespace dltl::core
