#include "graph/lexer.h"

#include "base/text.h"

#include <algorithm>

namespace dltl::core {
namespace {

using TokenKind = RdfToken::Kind;

char at(std::string_view text, std::size_t offset) {
    return offset < text.size() ? text[offset] : '\0';
}

/// The length of the character at `offset` if it is white space, and otherwise 0.
std::size_t spaceLength(std::string_view text, std::size_t offset) {
    const Character character = characterAt(text, offset);
    return isSpace(character.value) ? character.bytes : 0;
}

// Each of these gives the length of the token that starts the text, or 0 if there is none.

std::size_t iriLength(std::string_view text) {
    const auto* end = std::find_if(text.begin() + 1, text.end(), [](unsigned char c) {
        return c <= ' ' || c == '>' || c == '<' || c == '"' || c == '{' || c == '}' || c == '|' ||
               c == '^' || c == '`';
    });
    return end != text.end() && *end == '>' ? end - text.begin() + 1 : 0;
}

std::size_t stringLength(std::string_view text) {
    const bool isLong = at(text, 1) == text[0] && at(text, 2) == text[0];
    const std::string_view quotes = text.substr(0, isLong ? 3 : 1);
    for (std::size_t i = quotes.size(); i < text.size(); i += text[i] == '\\' ? 2 : 1) {
        if (text[i] == text[0] && text.substr(i).starts_with(quotes))
            return i + quotes.size();
        if (!isLong && (text[i] == '\n' || text[i] == '\r'))
            break;
    }
    return 0;
}

std::size_t exponentLength(std::string_view text) {
    if (at(text, 0) != 'e' && at(text, 0) != 'E')
        return 0;
    const std::size_t start = at(text, 1) == '+' || at(text, 1) == '-' ? 2 : 1;
    const std::size_t digits = leadingDigits(text.substr(start));
    return digits > 0 ? start + digits : 0;
}

std::size_t numberLength(std::string_view text) {
    std::size_t length = leadingDigits(text);
    if (at(text, length) == '.') {
        const std::string_view fraction = text.substr(length + 1);
        if (leadingDigits(fraction) > 0 || (length > 0 && exponentLength(fraction) > 0))
            length += 1 + leadingDigits(fraction);
    }
    return length > 0 ? length + exponentLength(text.substr(length)) : 0;
}

/// The end of a run of word characters, escapes and `others`, which no dot ends.
std::size_t nameEnd(std::string_view text, std::size_t from, std::string_view others) {
    std::size_t end = from;
    for (std::size_t i = from; i < text.size();) {
        if (const std::size_t next = wordEnd(text, i); next > i)
            i = end = next;
        else if (others.find(text[i]) == std::string_view::npos)
            break;
        else if (text[i] == '.')
            ++i;
        else
            i = end = std::min(text.size(), i + (text[i] == '\\' ? 2 : 1));
    }
    return end;
}

} // namespace

bool RdfToken::is(std::string_view spelling) const {
    return kind == TokenKind::Word ? equalsIgnoringCase(text, spelling)
                                   : kind == TokenKind::Symbol && text == spelling;
}

RdfToken RdfLexer::take(TokenKind kind, std::size_t length) {
    const RdfToken token{kind, rest_.substr(0, length), line_};
    for (std::size_t i = 0; i < length; ++i)
        line_ += rest_[i] == '\n' || (rest_[i] == '\r' && at(rest_, i + 1) != '\n') ? 1 : 0;
    rest_.remove_prefix(length);
    return token;
}

RdfToken RdfLexer::takeName() {
    const std::size_t colon = nameEnd(rest_, 0, ".-");
    if (at(rest_, colon) != ':')
        return take(TokenKind::Word, wordEnd(rest_, 0));
    const bool hasLocalPart = at(rest_, colon + 1) != '.' && at(rest_, colon + 1) != '-';
    return take(rest_.starts_with("_:") ? TokenKind::Blank : TokenKind::PrefixedName,
                hasLocalPart ? nameEnd(rest_, colon + 1, ".-:%\\") : colon + 1);
}

RdfToken RdfLexer::next() {
    while (const std::size_t length = spaceLength(rest_, 0))
        take(TokenKind::End, length);
    if (rest_.empty())
        return take(TokenKind::End, 0);

    const char first = rest_[0];
    if (first == '#')
        return take(TokenKind::Comment, std::min(rest_.find_first_of("\r\n"), rest_.size()));
    if (const std::size_t length = first == '<' ? iriLength(rest_) : 0)
        return take(TokenKind::Iri, length);
    if (const std::size_t length = first == '"' || first == '\'' ? stringLength(rest_) : 0)
        return take(TokenKind::String, length);
    if (const std::size_t length = numberLength(rest_))
        return take(TokenKind::Number, length);
    if ((first == '?' || first == '$') && wordEnd(rest_, 1) > 1)
        return take(TokenKind::Variable, wordEnd(rest_, 1));
    if (first == '@' && wordEnd(rest_, 1) > 1)
        return take(TokenKind::Language, nameEnd(rest_, 1, "-"));
    if (first == ':' || wordEnd(rest_, 0) > 0)
        return takeName();
    for (const std::string_view pair : {"^^", "&&", "||", "!=", "<=", ">=", "<<"})
        if (rest_.starts_with(pair))
            return take(TokenKind::Symbol, 2);
    return take(TokenKind::Symbol, characterAt(rest_, 0).bytes);
}

} // namespace dltl::core
