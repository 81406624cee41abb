// Counts of verdicts in words, the same wherever they are shown.
#pragma once

#include "analysis/result.h"

namespace dltl::core {

/// "passed", "not applicable", "pending", "unknown" or "failed"
std::string_view nameOf(Outcome outcome);
/// The same for programs: "not_applicable".
std::string keyOf(Outcome outcome);

/// "342 passed, 1 not applicable, 707 failed". Of the other three, one that no trace has goes
/// unsaid.
std::string tallyText(const Tally& tally);

/// The share of those that passed among those that passed or failed; or "never applied" or
/// "undecided".
std::string passRateText(const Tally& tally);

/// The headings of a CSV table's last columns, and a row's cells there.
std::string outcomeHeadings();
std::string outcomeCells(const Tally& tally);

/// "1,049 activations, 707 of them violating"; empty if none were counted.
std::string activationsText(const Result& result);

/// "No result for 2 of 24 formulas."; empty if none has an error or a warning.
std::string problemsOf(const RuleResults& results);

/// "120 of 1,050 traces"
std::string scopeSizeText(const TraceScope& scope);

} // namespace dltl::core
