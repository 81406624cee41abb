// The traits that are worth trying as causes of one rule's failures.
#pragma once

#include "discovery/causes/judged_cases.h"
#include "discovery/causes/trait.h"

namespace dltl::core {

/// What a rule itself speaks of. A group that is made of it would only restate the rule.
struct RuleTerms {
    explicit RuleTerms(const Result& result);

    std::set<std::string> atoms;
    BitVector activities;               ///< By their codes.
    std::set<const Column*> attributes; ///< Those whose values it judges.
    std::set<const Column*> compared;   ///< Those that two events must have the same, or different.
    std::set<std::string> triggers;
    bool hasDates = false;
};

using ColumnFilter = std::function<bool(const Column&)>;

/// Picked by these cases alone. With a filter, only the columns that pass it are looked at.
std::vector<Trait> traitsToTry(std::span<const JudgedCase> cases, const RuleTerms& terms,
                               const CaseIndex& index, const ColumnFilter& filter);

} // namespace dltl::core
