// The one line under a formula, or under a file of propositions, that says what matters most.
#pragma once

#include "analysis/result.h"
#include "expr/supplied_module.h"
#include "formula/glossary.h"

namespace dltl::core {

struct StatusLine {
    std::string text;
    std::optional<Severity> severity; ///< None for plain news. A note is an aside.
};

/// The first fault or warning, or else the first idle part; nothing if all is well. `sweep` and
/// `result` may be null.
std::optional<StatusLine> statusOfFormula(const std::vector<Diagnostic>& diagnostics,
                                          const RuleResults* sweep, const Result* result,
                                          const std::vector<Diagnostic>& idleParts);

/// The name that the formula's error takes for a slip; empty if there is none.
std::string refusedActivityIn(const std::vector<Diagnostic>& diagnostics);

/// "G f  means: ..."
std::string meaningText(const GlossaryEntry& entry);

/// `function` is the one of its functions that is selected, or null.
StatusLine statusOfModule(const SuppliedModule& module, const SuppliedFunction* function,
                          bool isLoading);
/// Cut if it is long.
std::string shownSourceOf(const SuppliedModule& module);

} // namespace dltl::core
