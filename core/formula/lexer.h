// Cuts a formula into tokens. It never fails, so that half-typed text can be coloured too.
#pragma once

#include "base/diagnostic.h"

#include <string_view>

namespace dltl::core {

enum class TokenKind {
    Word,       ///< An atom, a constant or an operator: the parser decides.
    Symbol,     ///< `!`, `&`, `|`, `->` or `<->`
    QuotedAtom, ///< With its quotes.
    Data,       ///< With its quotes.
    Freeze,     ///< `x.`
    Per,        ///< `PER[attribute]`
    Open,
    Close,
    Unclosed, ///< A quote and the rest of the text.
    Invalid,
    End,
};

struct Token {
    TokenKind kind = TokenKind::End;
    std::string_view text;
    Span span;
};

/// The first token at or after `offset`.
Token nextToken(std::string_view formula, std::size_t offset);

/// The offset just past the quote that closes the one at `open`, or npos. A backslash escapes
/// between single quotes only.
std::size_t quotedEnd(std::string_view text, std::size_t open);

} // namespace dltl::core
