// A rule's text, checked once for each formula that its macros make of it.
#pragma once

#include "engine/checker.h"
#include "session/macros.h"

namespace dltl::core {

/// Only counts are kept, since a rule may expand to thousands of formulas.
struct FormulaOutcome {
    std::string label;               ///< The values of its macros; empty if it has none.
    std::vector<std::size_t> values; ///< Their places among those of the rule's axes.
    std::optional<std::size_t> satisfiedCount;
    std::vector<Diagnostic> diagnostics; ///< With an error if there is no count.
};

struct RuleResult {
    std::size_t traceCount = 0;
    /// A text that cannot be expanded, or expands to nothing, has one outcome, which says so.
    std::vector<FormulaOutcome> outcomes;
    /// The macros of the text, if each of its formulas takes one value of each of the same ones.
    std::vector<Macro> axes;
};

RuleResult checkRule(std::string_view text, const MacroTable& macros, Checker& checker, Job& job);

/// The formulas of a rule's text. Throws a Failure if there are none.
std::vector<Expansion> expandRule(std::string_view text, const MacroTable& macros, const Job& job);

/// With spaces for line breaks, as in a statement of the console. Quoted names keep theirs.
std::string onOneLine(std::string_view formula);

/// Where a span of an expansion lies in the text that was typed, or the stretch that holds it.
Span spanInTyped(Span span, std::string_view expansion, std::string_view typed);

} // namespace dltl::core
