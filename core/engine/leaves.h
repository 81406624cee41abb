// Atoms, and tests of the present event alone, as operations on columns.
#pragma once

#include "engine/run.h"

namespace dltl::core {

BitVector eventsWithAtoms(const std::vector<AtomId>& atoms, const Run& run);

/// The events of `care` at which the closed test passes.
BitVector eventsPassing(const PlanNode& test, const BitVector& care, const Run& run,
                        Faults& faults);

} // namespace dltl::core
