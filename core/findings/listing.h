// From a result to its findings. Nothing is put into words here.
#pragma once

#include "analysis/evaluator.h"
#include "findings/finding.h"
#include "insight/claim_probe.h"

namespace dltl::core {

/// They have no ids yet. Throws a Failure if the rule's parts need what its check did not.
void listFindings(RuleFindings& rule, Evaluator& evaluator, Job& job);

/// One for each claim, ready for the rule's `breaches`; null where there are none.
std::vector<std::unique_ptr<const ClaimProbe>> probesOf(const RuleFindings& rule,
                                                        Evaluator& evaluator, Job& job);

} // namespace dltl::core
