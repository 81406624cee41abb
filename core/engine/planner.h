// From a formula to its plan.
//
// A freeze is pushed through the connectives below it. There, its variable is just the present
// event, so `x.(a & "(x)...")` needs no binding at all. What is left of a freeze sits directly on
// the temporal operators that carry its variable to other events.
#pragma once

#include "engine/binding.h"
#include "engine/plan.h"

namespace dltl::core {

/// The term is true where the formula surely is or, if `unknownHolds`, where it may be.
Term planFormula(const BoundFormula& formula, const EventLog& log, bool unknownHolds, Plan& plan);

} // namespace dltl::core
