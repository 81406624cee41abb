#include "expr/python_lexer.h"

#include "base/text.h"
#include "expr/escapes.h"

#include <algorithm>
#include <array>

namespace dltl::core {
namespace {

using TokenKind = PythonToken::Kind;

bool isQuote(char c) {
    return c == '\'' || c == '"';
}

/// The opening quotes of the literal whose prefix has been removed: one, or three.
std::string_view delimiterOf(std::string_view literal) {
    return literal.substr(0, literal.starts_with(std::string(3, literal[0])) ? 3 : 1);
}

std::size_t stringEnd(std::string_view source, std::size_t open) {
    const std::string_view delimiter = delimiterOf(source.substr(open));
    for (std::size_t at = open + delimiter.size(); at < source.size(); ++at) {
        if (source.substr(at).starts_with(delimiter))
            return at + delimiter.size();
        if (source[at] == '\n' && delimiter.size() == 1)
            throw Failure::syntax(R"(a line break inside a string is written \\n)", {at, at + 1});
        if (source[at] == '\\')
            ++at;
    }
    throw Failure::syntax(R"(this string is never closed; a quote inside it is written \\')",
                          {open, open + 1});
}

std::size_t numberEnd(std::string_view source, std::size_t at) {
    const auto skipDigits = [&] {
        at = std::min(source.find_first_not_of("0123456789_", at), source.size());
    };
    const auto take = [&](std::string_view choices) {
        const bool found = at < source.size() && choices.find(source[at]) != std::string_view::npos;
        at += found ? 1 : 0;
        return found;
    };
    if (take("0") && take("xXoObB"))
        return wordEnd(source, at);
    skipDigits();
    if (take("."))
        skipDigits();
    if (const std::size_t mantissaEnd = at; take("eE")) {
        take("+-");
        if (take("0123456789"))
            skipDigits();
        else
            at = mantissaEnd;
    }
    take("jJ");
    return at;
}

PythonToken tokenAt(std::string_view source, std::size_t at) {
    const auto token = [&](TokenKind kind, std::size_t end) {
        return PythonToken{kind, source.substr(at, end - at), {at, end}};
    };
    const std::string_view rest = source.substr(at);
    if (isAsciiDigit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && isAsciiDigit(rest[1])))
        return token(TokenKind::Number, numberEnd(source, at));

    const std::size_t nameEnd = wordEnd(source, at);
    if (nameEnd < source.size() && isQuote(source[nameEnd])) {
        const std::string_view prefix = source.substr(at, nameEnd - at);
        const auto isAmong = [&](std::initializer_list<std::string_view> prefixes) {
            return std::ranges::any_of(
                prefixes, [&](auto known) { return equalsIgnoringCase(prefix, known); });
        };
        if (isAmong({"", "r", "u"}))
            return token(TokenKind::String, stringEnd(source, nameEnd));
        if (isAmong({"f", "b", "fr", "rf", "br", "rb"}))
            return token(TokenKind::Foreign, stringEnd(source, nameEnd));
    }
    if (nameEnd > at)
        return token(TokenKind::Name, nameEnd);

    for (const std::string_view symbol :
         {"...", "**", "//", "<<", ">>", "<=", ">=", "==", "!=", ":="})
        if (rest.starts_with(symbol))
            return token(TokenKind::Symbol, at + symbol.size());
    if (rest.find_first_of("+-*/%@&|^~<>=()[]{},:.") == 0)
        return token(TokenKind::Symbol, at + 1);

    const PythonToken invalid = token(TokenKind::End, at + characterAt(source, at).bytes);
    throw Failure::syntax(concat("unexpected character ", cited(invalid.text),
                                 rest[0] == '!'   ? "; negation is written 'not' here"
                                 : rest[0] == '?' ? "; no such macro is defined"
                                                  : ""),
                          invalid.span);
}

} // namespace

std::vector<PythonToken> tokenizePython(std::string_view source) {
    std::vector<PythonToken> tokens;
    for (std::size_t at = 0;
         (at = source.size() - trimmedLeft(source.substr(at)).size()) < source.size();) {
        if (source[at] != '#')
            tokens.push_back(tokenAt(source, at));
        else if (!tokens.empty() && tokens.back().text == "[" &&
                 trimmedLeft(source.substr(at + 1)).starts_with(']'))
            tokens.push_back({TokenKind::Position, source.substr(at, 1), {at, at + 1}});
        else {
            at = std::min(source.find('\n', at), source.size());
            continue;
        }
        at = tokens.back().span.end;
    }
    tokens.push_back({TokenKind::End, {}, {source.size(), source.size()}});
    return tokens;
}

std::string stringValue(const PythonToken& token) {
    const std::size_t open = token.text.find_first_of("'\"");
    const std::size_t quotes = delimiterOf(token.text.substr(open)).size();
    const std::string_view body =
        token.text.substr(open + quotes, token.text.size() - open - 2 * quotes);
    if (token.text[0] == 'r' || token.text[0] == 'R')
        return std::string(body);
    try {
        return unescape(body).text;
    } catch (const Failure& failure) {
        throw Failure::syntax(failure.what(), token.span);
    }
}

bool isPythonKeyword(std::string_view word) {
    static constexpr auto keywords = std::to_array<std::string_view>(
        {"False", "None",     "True",  "and",    "as",   "assert", "async",  "await",    "break",
         "class", "continue", "def",   "del",    "elif", "else",   "except", "finally",  "for",
         "from",  "global",   "if",    "import", "in",   "is",     "lambda", "nonlocal", "not",
         "or",    "pass",     "raise", "return", "try",  "while",  "with",   "yield"});
    return std::find(keywords.begin(), keywords.end(), word) != keywords.end();
}

} // namespace dltl::core
