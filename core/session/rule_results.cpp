#include "session/rule_results.h"

#include "base/text.h"
#include "engine/activations.h"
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

FormulaOutcome outcomeOf(const Expansion& expansion, std::string_view typed,
                         const MacroTable& macros, Checker& checker, Job& job) {
    FormulaOutcome outcome{macros.describe(expansion)};
    try {
        CheckResult result = checkWithActivations(expansion.text, checker, job);
        outcome.tally = result.verdicts.tally();
        outcome.diagnostics = std::move(result.warnings);
    } catch (const Failure& failure) {
        outcome.diagnostics = {failure.diagnostic()};
    }
    for (Diagnostic& diagnostic : outcome.diagnostics)
        diagnostic.span = spanInTyped(diagnostic.span, expansion.text, typed);
    return outcome;
}

void addOutcome(RuleResult& result, FormulaOutcome outcome) {
    if (outcome.tally) {
        result.traceCount = outcome.tally->total();
        result.warnedCount += outcome.diagnostics.empty() ? 0 : 1;
        result.leastSatisfied = std::min(result.leastSatisfied, outcome.tally->satisfied);
        result.mostSatisfied = std::max(result.mostSatisfied, outcome.tally->satisfied);
    } else {
        ++result.failedCount;
        result.awaitsPython = result.awaitsPython || outcome.diagnostics.front().needsPython();
    }
    result.outcomes.push_back(std::move(outcome));
}

} // namespace

RuleResult failedRule(Diagnostic fault) {
    return {.outcomes = {{.diagnostics = {std::move(fault)}}}, .failedCount = 1};
}

RuleResult checkRule(std::string_view text, const MacroTable& macros, Checker& checker, Job& job) {
    const std::size_t traceCount = checker.log().traceCount();
    RuleResult result{.traceCount = traceCount, .leastSatisfied = traceCount};
    try {
        const std::vector<Expansion> expansions = expandRule(text, macros, job);
        const std::string typed = onOneLine(text);
        result.axes = axesOf(expansions, macros);
        for (const Expansion& each : expansions) {
            job.beginStep(result.outcomes.size(), expansions.size());
            job.throwIfCancelled();
            addOutcome(result, outcomeOf(each, typed, macros, checker, job));
        }
    } catch (const Failure& failure) {
        return failedRule(failure.diagnostic());
    }
    return result;
}

std::string problemsOf(const RuleResult& result) {
    const std::size_t count = result.failedCount > 0 ? result.failedCount : result.warnedCount;
    return count == 0
               ? ""
               : concat(result.failedCount > 0 ? "No result" : "Warnings", " for ", grouped(count),
                        " of ", counted(result.outcomes.size(), "formula"), '.');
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

Rule expandedRule(const Rule& rule, const Expansion& expansion, const MacroTable& macros) {
    if (expansion.choices.empty())
        return {rule.name, expansion.text, rule.description};
    return {rule.name.empty() ? "" : concat(rule.name, " (", macros.describe(expansion), ')'),
            expansion.text};
}

std::string expandScope(std::string_view text, const MacroTable& macros, const Job& job) {
    const std::vector<Expansion> expansions = expandRule(text, macros, job);
    if (expansions.size() > 1)
        throw Failure(concat("a scope is one formula, but the macros make ",
                             grouped(expansions.size()), " of this"));
    return expansions[0].text;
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
