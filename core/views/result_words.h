// A result in a line or two: on one trace, on a model, and in an export.
#pragma once

#include "analysis/result.h"

namespace dltl::core {

/// "t2 breaks the rule at event 3 and 1 more". These two need the result's breaches.
std::string traceOutcomeText(const Result& result, std::size_t trace);
std::string breachText(const Result& result, EventIndex breach);

/// "✗ violated by a run of 3 events". These two need a result on a model.
std::string modelVerdictText(const Result& result);
/// "Order → Pay", after the values of any macros.
std::string counterexampleText(const Result& result);

/// A sentence on the first rule with a warning, or empty. Throws a Failure if one has no result,
/// since the export would then leave it out.
std::string exportCaveat(const std::vector<CheckedRule>& rows);

/// Its pass rate, or how many formulas its rule has. It has outcomes, or is null.
std::string briefResultText(const ResultPtr& result);

/// "3 of 9 cases remain.", with the first warning. Null stands for the whole log.
std::string remainingCasesText(const TraceScopePtr& scope);

} // namespace dltl::core
