// A search passes over most events. Groups are made without those, which saves sorting them.
#pragma once

#include "engine/closed_evaluator.h"

namespace dltl::core {

/// Leaving all other events out of a sequence does not change the term at these.
BitVector eventsThatMatter(Term term, ClosedEvaluator& ofCases);

} // namespace dltl::core
