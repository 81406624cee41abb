// Tells a rule that is broken from one that the end of the trace has merely cut short.
#pragma once

#include "engine/checker.h"
#include "insight/data_words.h"

namespace dltl::core {

/// For a violating trace: whether each failure waits for an event, and no deadline for that had
/// passed when the trace ended. `breaches` are those of `findBreaches`.
bool failsOnlyByEnding(const FormulaPtr& formula, std::size_t trace, const BitVector& breaches,
                       const DataWords& data, Checker& checker, Job& job);

} // namespace dltl::core
