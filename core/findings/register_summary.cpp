#include "findings/register_summary.h"

namespace dltl::core {

RegisterSummary::RegisterSummary(const Register& all)
    : counts(all.counts()), failedCases(all.log().traceCount()) {
    for (const RuleFindings& rule : all.rules()) {
        ofRules.push_back(all.counts(&rule));
        uncheckedCount += rule.result->outcomes ? 0 : 1;
        for (const Finding& finding : rule.findings)
            if (finding.outcome == Outcome::Failed)
                failedCases.set(all.log().traceOf(finding.event));
    }
}

} // namespace dltl::core
