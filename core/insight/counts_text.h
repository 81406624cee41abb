// Counts of verdicts in words, the same wherever they are shown.
#pragma once

#include "engine/verdicts.h"

namespace dltl::core {

/// "satisfied", "vacuous" or "violated"
std::string_view nameOf(Verdict verdict);

/// "342 satisfied, 1 vacuous, 707 violated". None that are vacuous go unsaid.
std::string tallyText(const Tally& tally);

/// "1,049 activations, 707 of them violating"; empty if none were counted.
std::string activationsText(const Verdicts& verdicts);

/// "120 of 1,050 traces"
std::string scopeSizeText(const TraceScope& scope);

} // namespace dltl::core
