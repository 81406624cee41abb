// The results of named rules, saved for other programs.
#pragma once

#include "session/rule_results.h"
#include "session/workspace.h"

namespace dltl::core {

enum class ResultFormat {
    Classic,    ///< STEM.res, STEM.norm and STEM.forms
    CsvByTrace, ///< A row for each trace, and a column for each formula.
    CsvByRule,  ///< A row for each formula, with its counts.
};

/// Checks the rules and saves all their results, or throws a Failure that names the rule at fault
/// and saves none. Returns the paths written.
std::vector<std::string> exportResults(const std::vector<Rule>& rules, const MacroTable& macros,
                                       Checker& checker, ResultFormat format,
                                       const std::string& path, Job& job);

} // namespace dltl::core
