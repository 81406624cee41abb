// Atoms, and tests of the present event alone, as operations on columns.
#pragma once

#include "engine/check_state.h"

namespace dltl::core {

BitVector eventsWithAtoms(const std::vector<AtomId>& atoms, const CheckState& check);

/// The events of `care` at which the closed test passes.
BitVector eventsPassing(const PlanNode& test, const BitVector& care, const CheckState& check,
                        Faults& faults);

} // namespace dltl::core
