#include "rules/expansion.h"

#include "base/text.h"
#include "formula/lexer.h"
#include "formula/spelling.h"

namespace dltl::core {
namespace {

std::vector<Expansion> expandFormula(std::string_view text, const MacroTable& macros,
                                     const Job& job) {
    if (trimmed(text).starts_with('@') || isCommandWord(splitFirstWord(trimmed(text)).first))
        throw Failure("this is a command of the console, and not a formula");
    std::vector<Expansion> expansions = macros.expansions(onOneLine(text), job);
    if (expansions.empty())
        throw Failure("nothing was checked, because a macro in this formula has no values");
    return expansions;
}

} // namespace

std::vector<Expansion> expandRule(const Rule& rule, const MacroTable& macros, const Job& job) {
    if (rule.kind == RuleKind::Formula)
        return expandFormula(rule.text, macros, job);
    if (rule.kind == RuleKind::Constraint)
        return {{rule.text}};
    std::vector<Expansion> expansions = macros.expansions(rule.text, job, true);
    if (expansions.empty())
        throw Failure("nothing was checked, because a macro in this sentence has no values");
    return expansions;
}

std::string expandScope(std::string_view text, const MacroTable& macros, const Job& job) {
    const std::vector<Expansion> expansions = expandFormula(text, macros, job);
    if (expansions.size() > 1)
        throw Failure(concat("a scope is one formula, but the macros make ",
                             grouped(expansions.size()), " of this"));
    if (trimmed(expansions[0].text).empty())
        throw Failure("the macros make an empty formula of this scope");
    return expansions[0].text;
}

std::string onOneLine(std::string_view formula) {
    std::string line(formula);
    if (formula.find_first_of("\n\r") == std::string_view::npos)
        return line;
    std::replace_if(
        line.begin(), line.end(), [](char c) { return c == '\n' || c == '\r'; }, ' ');
    for (Token token = nextToken(formula, 0); token.kind != TokenKind::End;
         token = nextToken(formula, token.span.end))
        if (token.kind == TokenKind::QuotedAtom)
            line.replace(token.span.begin, token.text.size(), token.text);
    return line;
}

Span spanInTyped(Span span, std::string_view expansion, std::string_view typed) {
    const std::size_t head =
        std::mismatch(typed.begin(), typed.end(), expansion.begin(), expansion.end()).first -
        typed.begin();
    const std::size_t tail =
        std::mismatch(typed.rbegin(), typed.rend() - static_cast<std::ptrdiff_t>(head),
                      expansion.rbegin(), expansion.rend() - static_cast<std::ptrdiff_t>(head))
            .first -
        typed.rbegin();
    const auto isInTail = [&](std::size_t offset) { return offset + tail >= expansion.size(); };
    if (span.end <= head || head == expansion.size())
        return span;
    if (span.begin > head && !isInTail(span.begin)) {
        const std::string_view text = expansion.substr(span.begin, span.end - span.begin);
        if (const std::size_t at = typed.find(text, head);
            at != std::string_view::npos && at == typed.rfind(text))
            return {at, at + text.size()};
    }
    const auto fromEnd = [&](std::size_t offset) {
        return offset + typed.size() - expansion.size();
    };
    return {span.begin > head && isInTail(span.begin) ? fromEnd(span.begin)
                                                      : std::min(span.begin, head),
            isInTail(span.end) ? fromEnd(span.end) : typed.size() - tail};
}

} // namespace dltl::core
