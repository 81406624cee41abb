// The cases that passed or failed a rule, and up to which event each was still undecided.
#pragma once

#include "analysis/evaluator.h"
#include "findings/finding.h"

namespace dltl::core {

struct JudgedCase {
    std::uint32_t trace = 0;
    bool hasFailed = false;
    EventIndex decidedAt = 0; ///< What comes after this event cannot be why.
};

/// `named` has a bit for each code of the activities that the rule names. The rule's findings must
/// be listed.
std::vector<JudgedCase> judgedCases(const RuleFindings& rule, const BitVector& named,
                                    bool countsVacuous, Evaluator& evaluator, Job& job);

} // namespace dltl::core
