// From a rule's text to the formulas that its macros make of it, and back.
#pragma once

#include "base/diagnostic.h"
#include "rules/macros.h"
#include "rules/rule.h"

namespace dltl::core {

inline bool mayUseMacros(std::string_view text) {
    return text.find('?') != std::string_view::npos;
}

/// Throws a Failure if there are none. A constraint has no macros.
std::vector<Expansion> expandRule(const Rule& rule, const MacroTable& macros, const Job& job);

/// Throws a Failure unless the text stands for one formula.
std::string expandScope(std::string_view text, const MacroTable& macros, const Job& job);

/// With spaces for line breaks, as in a statement of the console. Quoted names keep theirs.
std::string onOneLine(std::string_view formula);

/// Where a span of an expansion lies in the text that was typed, or the stretch that holds it.
Span spanInTyped(Span span, std::string_view expansion, std::string_view typed);

} // namespace dltl::core
