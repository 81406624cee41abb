// A search passes over most events. Groups are made without those, which saves sorting them.
#pragma once

#include "engine/closed_evaluator.h"

namespace dltl::core {

/// Taking any other events out of a sequence changes the term at none that stay.
BitVector eventsThatMatter(Term term, ClosedEvaluator& ofCases);

} // namespace dltl::core
