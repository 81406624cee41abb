// Counts of verdicts in words, the same wherever they are shown.
#pragma once

#include "analysis/result.h"

namespace dltl::core {

/// "satisfied", "vacuous" or "violated"
std::string_view nameOf(Outcome outcome);

/// "342 satisfied, 1 vacuous, 707 violated". None that are vacuous go unsaid.
std::string tallyText(const Tally& tally);

/// "1,049 activations, 707 of them violating"; empty if none were counted.
std::string activationsText(const Result& result);

/// "No result for 2 of 24 formulas."; empty if none has an error or a warning.
std::string problemsOf(const RuleResults& results);

/// "120 of 1,050 traces"
std::string scopeSizeText(const TraceScope& scope);

} // namespace dltl::core
