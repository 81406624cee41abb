// A closed freeze over an open body, such as `x.(F (b & "(x,y)..."))`.
//
// Bit operations first bound the body from both sides, which settles most events. The rest are the
// anchors: for each, the variable is bound and the body is walked.
#pragma once

#include "engine/closed_evaluator.h"

namespace dltl::core {

BitVector evaluateFreeze(const PlanNode& freeze, const BitVector& care, ClosedEvaluator& closed,
                         Faults& faults);

} // namespace dltl::core
