#include "formula/brackets.h"

#include "formula/lexer.h"

#include <algorithm>
#include <map>
#include <vector>

namespace dltl::core {
namespace {

using Partners = std::map<std::size_t, std::optional<std::size_t>>;

void addBracket(std::string_view text, std::size_t at, std::vector<std::size_t>& open,
                Partners& partners) {
    constexpr std::string_view brackets = "([{)]}";
    const std::size_t kind = brackets.find(text[at]);
    if (kind == std::string_view::npos)
        return;
    partners[at] = std::nullopt;
    if (kind < 3) {
        open.push_back(at);
    } else if (!open.empty() && text[open.back()] == brackets[kind - 3]) {
        partners[at] = open.back();
        partners[open.back()] = at;
        open.pop_back();
    }
}

void addExpression(std::string_view text, Span span, Partners& partners) {
    std::vector<std::size_t> open;
    for (std::size_t at = span.begin; at < span.end; ++at)
        if (text[at] == '\'')
            at = std::min(quotedEnd(text, at), span.end) - 1;
        else
            addBracket(text, at, open, partners);
}

} // namespace

std::optional<BracketPair> bracketAt(std::string_view formula, std::size_t cursor) {
    Partners partners;
    std::vector<std::size_t> open;
    for (Token token = nextToken(formula, 0); token.kind != TokenKind::End;
         token = nextToken(formula, token.span.end)) {
        if (token.text.starts_with('"'))
            addExpression(formula, token.span, partners);
        else if (token.kind == TokenKind::Open || token.kind == TokenKind::Close)
            addBracket(formula, token.span.begin, open, partners);
    }
    for (const std::size_t at : {cursor - 1, cursor})
        if (const auto found = partners.find(at); found != partners.end())
            return BracketPair{at, found->second};
    return std::nullopt;
}

} // namespace dltl::core
