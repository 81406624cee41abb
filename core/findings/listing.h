// From a result to its findings. Nothing is put into words here.
#pragma once

#include "analysis/evaluator.h"
#include "findings/finding.h"
#include "insight/claim_probe.h"

namespace dltl::core {

/// They have no ids yet. Throws a Failure if the rule's parts need what its check did not.
void listFindings(RuleFindings& rule, Evaluator& evaluator, Job& job);

/// Ready for the rule's `breaches`: those that it has kept, or else new ones.
std::shared_ptr<const ClaimProbes> probesOf(const RuleFindings& rule, Evaluator& evaluator,
                                            Job& job);

} // namespace dltl::core
