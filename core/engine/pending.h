// A formula in which an owed event counts as there while it may still come.
//
// `F g` becomes `F g | in time for g`, and likewise for the other operators that wait for an event.
// What forbids an event is left as it is: it holds if it has held so far.
#pragma once

#include "engine/binding.h"

namespace dltl::core {

/// `isOpen` holds throughout the cases that may go on, and is null if no activity closes one. Then
/// only an event with a time limit may still come. Returns whether the formula has changed.
bool countPendingAsMet(BoundFormula& bound, const FormulaPtr& isOpen, std::optional<double> asOf,
                       const BindingContext& binding);

} // namespace dltl::core
