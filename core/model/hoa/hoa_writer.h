// A whole state space in the Hanoi Omega-Automata format.
#pragma once

#include "model/process_model.h"

namespace dltl::core {

/// HOA knows only infinite words and no silent steps. So, as Spot does for finite traces, the
/// proposition `alive` is true at each event of a complete run, and false for ever after; and each
/// edge takes in the silent steps before it. Throws Cancelled, or a Failure past the limit.
std::string hoaOf(const ProcessModel& model, const Job& job);

} // namespace dltl::core
