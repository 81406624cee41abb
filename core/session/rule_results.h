// A rule's text, checked once for each formula that its macros make of it.
#pragma once

#include "engine/checker.h"
#include "session/macros.h"
#include "session/workspace.h"

namespace dltl::core {

/// Only counts are kept, since a rule may expand to thousands of formulas.
struct FormulaOutcome {
    std::string label; ///< The values of its macros; empty if it has none.
    std::optional<Tally> tally;
    std::vector<Diagnostic> diagnostics; ///< An error if there is no tally. Spans are of the text.
};

struct RuleResult {
    std::size_t traceCount = 0;
    /// A text that cannot be expanded, or expands to nothing, has one outcome, which says so.
    std::vector<FormulaOutcome> outcomes;
    /// The macros of the text, if each of its formulas takes one value of each of the same ones.
    std::vector<Macro> axes;

    // Over the outcomes.
    std::size_t failedCount = 0;
    std::size_t warnedCount = 0; ///< Of those that have a count.
    bool awaitsPython = false;   ///< Some have no count only because Python has not run.
    std::size_t leastSatisfied = 0;
    std::size_t mostSatisfied = 0;
};

/// For a text that could not be checked at all.
RuleResult failedRule(Diagnostic fault);

RuleResult checkRule(std::string_view text, const MacroTable& macros, Checker& checker, Job& job);

/// "No result for 2 of 24 formulas."; empty if none has an error or a warning.
std::string problemsOf(const RuleResult& result);

inline bool mayUseMacros(std::string_view text) {
    return text.find('?') != std::string_view::npos;
}

/// The formulas of a rule's text. Throws a Failure if there are none.
std::vector<Expansion> expandRule(std::string_view text, const MacroTable& macros, const Job& job);

/// The rule that one of those is: its name, if it has one, tells the values of the macros.
Rule expandedRule(const Rule& rule, const Expansion& expansion, const MacroTable& macros);

/// Throws a Failure unless the text stands for one formula.
std::string expandScope(std::string_view text, const MacroTable& macros, const Job& job);

/// With spaces for line breaks, as in a statement of the console. Quoted names keep theirs.
std::string onOneLine(std::string_view formula);

/// Where a span of an expansion lies in the text that was typed, or the stretch that holds it.
Span spanInTyped(Span span, std::string_view expansion, std::string_view typed);

} // namespace dltl::core
