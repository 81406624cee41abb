// The errors and warnings of many formulas, as one list.
#pragma once

#include "analysis/result.h"

namespace dltl::core {

struct ListedProblem {
    Severity severity = Severity::Error;
    std::string subject; ///< The name of its rule or module.
    std::string sentence;
    std::optional<std::size_t> rule; ///< None for what is no rule.
    std::size_t expansion = 0;
    Span span;

    bool operator==(const ListedProblem&) const = default;
};

/// To await Python is no problem.
struct ProblemList {
    static constexpr std::size_t mostKept = 100;

    std::vector<ListedProblem> kept;
    std::size_t count = 0; ///< Also of those beyond.

    void add(const std::vector<Diagnostic>& diagnostics, const std::string& subject,
             std::optional<std::size_t> rule, std::size_t expansion);
    /// Of each of its formulas. Their spans then point into `shown`.
    void add(const RuleResults& results, const Rule& rule, std::optional<std::size_t> index,
             std::string_view shown);
};

} // namespace dltl::core
