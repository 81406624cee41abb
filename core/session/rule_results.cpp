#include "session/rule_results.h"

#include "base/text.h"
#include "formula/lexer.h"
#include "session/statement.h"

namespace dltl::core {
namespace {

std::vector<Macro> axesOf(const std::vector<Expansion>& expansions, const MacroTable& macros) {
    const std::vector<MacroChoice>& first = expansions.front().choices;
    const auto isSameMacro = [](MacroChoice a, MacroChoice b) { return a.macro == b.macro; };
    for (const Expansion& each : expansions)
        if (!std::equal(first.begin(), first.end(), each.choices.begin(), each.choices.end(),
                        isSameMacro))
            return {};
    std::vector<Macro> axes;
    for (const MacroChoice choice : first)
        axes.push_back(macros.all()[choice.macro]);
    return axes;
}

FormulaOutcome outcomeOf(const Expansion& expansion, const MacroTable& macros, Checker& checker,
                         Job& job) {
    FormulaOutcome outcome{macros.describe(expansion)};
    for (const MacroChoice choice : expansion.choices)
        outcome.values.push_back(choice.value);
    try {
        CheckResult result = checker.check(expansion.text, job);
        outcome.satisfiedCount = result.verdicts.satisfiedCount();
        outcome.diagnostics = std::move(result.warnings);
    } catch (const Failure& failure) {
        outcome.diagnostics = {failure.diagnostic()};
    }
    return outcome;
}

} // namespace

RuleResult checkRule(std::string_view text, const MacroTable& macros, Checker& checker, Job& job) {
    RuleResult result{checker.log().traceCount()};
    try {
        const std::vector<Expansion> expansions = expandRule(text, macros, job);
        result.axes = axesOf(expansions, macros);
        for (const Expansion& each : expansions) {
            job.beginStep(result.outcomes.size(), expansions.size());
            job.throwIfCancelled();
            result.outcomes.push_back(outcomeOf(each, macros, checker, job));
        }
    } catch (const Failure& failure) {
        result.outcomes = {{.diagnostics = {failure.diagnostic()}}};
    }
    return result;
}

std::vector<Expansion> expandRule(std::string_view text, const MacroTable& macros, const Job& job) {
    if (const StatementKind kind = kindOfStatement(trimmed(text));
        kind == StatementKind::Command || kind == StatementKind::Shell)
        throw Failure("this is a command of the console, and not a formula");
    std::vector<Expansion> expansions = macros.expansions(onOneLine(text), job);
    if (expansions.empty())
        throw Failure(std::string(emptyExpansionMessage));
    return expansions;
}

std::string onOneLine(std::string_view formula) {
    std::string line(formula);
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
