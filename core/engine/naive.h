// The definitions of docs/language.md, transcribed. It is slow, and shares no temporal code with
// the fast engine, which is tested against it.
#pragma once

#include "engine/binding.h"
#include "engine/evaluation.h"

namespace dltl::core {

Evaluation evaluateNaively(const BoundFormula& formula, bool unknownHolds, const EventLog& log,
                           Job& job);

} // namespace dltl::core
