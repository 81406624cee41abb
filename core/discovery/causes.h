// Where a rule fails: a few groups of cases that fail it far more often than the rest.
#pragma once

#include "analysis/evaluator.h"
#include "discovery/chance.h"
#include "findings/amounts.h"

namespace dltl::core {

struct CauseGroup {
    std::string label; ///< Follows "cases": "with Vendor = Acme and without Approve".
    /// One to three, each of which follows "in cases" in a sentence. None if one would have to
    /// name a person who shows by a pseudonym.
    std::vector<std::string> filters;
    BitVector traces;    ///< Of those that were compared.
    Proportion failing;  ///< Of those.
    double strength = 0; ///< The phi coefficient, from 0 to 1.
    Money amount;        ///< At stake in their failed findings.
};

struct Causes {
    static constexpr std::size_t fewestCases = 5;

    Proportion failing; ///< Of all the cases that were compared.
    std::size_t vacuous = 0;
    bool leavesOutVacuous = false;
    std::vector<CauseGroup> groups; ///< The surest first.

    bool hasAmounts() const {
        return std::ranges::any_of(groups, [](const CauseGroup& it) { return !it.amount.empty(); });
    }
};

struct CauseOptions {
    std::string amountColumn;
    /// If there is one, only the columns that pass it are looked at, beside activities and times.
    std::function<bool(const Column&)> filter;
};

/// docs/analysis.md has the method. Throws a Failure if the rule's findings cannot be listed.
Causes findCauses(const ResultPtr& result, const CauseOptions& options, Evaluator& evaluator,
                  Job& job);

/// What was compared, or why there are no groups.
std::string noteOn(const Causes& causes);

/// A formula that holds for just the cases that have all its conditions.
std::string scopeOf(const CauseGroup& group, const EventLog& log);

/// An analysis's scope, with that as a further filter.
std::string narrowedScope(const std::string& scope, const CauseGroup& group, const EventLog& log);

/// The rule's text with those cases left out; a constraint becomes a sentence. `result` is one of
/// its own. Throws a Failure if it cannot have an exception.
std::string withException(const Rule& rule, const Result& result, const CauseGroup& group);

} // namespace dltl::core
