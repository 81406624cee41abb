// The figures and the charts of one rule.
#pragma once

#include "views/distribution.h"
#include "views/headlines.h"

namespace dltl::core {

/// `kinds` is from `failureKindsText`, or empty.
Headline outcomeHeadline(Outcome outcome, const Tally& tally, const std::string& kinds);

/// The one of that name, or else the likeliest. Null if there is none.
const Column* attributeToGroupBy(const std::string& name, const EventLog& log);

/// These two are null for a null column. They throw Cancelled.
std::shared_ptr<const Distribution> failuresByValue(const RuleFindings& rule,
                                                    const Column* attribute, const Job& job);
std::shared_ptr<const Distribution> failuresOverTime(const RuleFindings& rule, const Column* time,
                                                     PeriodLength length, const Job& job);

} // namespace dltl::core
