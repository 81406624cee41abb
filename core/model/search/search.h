// Looks for a complete run that satisfies a formula, in the product of a state space and the
// formula's monitor. Both are built only as far as the search goes.
#pragma once

#include "base/job.h"
#include "engine/binding.h"
#include "model/state_space.h"

namespace dltl::core {

struct RunSearch {
    Run run; ///< Empty if none was found.
    /// Whether it is certain that there is no shorter run or, if none was found, none at all.
    bool isConclusive = false;
    std::size_t states = 0; ///< How many states of the product were visited.
    std::string limitMet;   ///< If it is not conclusive: "1,000 states".
};

/// The formula is bound to `log`, whose atoms are matched with those of the space by name. Throws
/// Cancelled, or a Failure.
RunSearch findRun(const StateSpace& space, const BoundFormula& formula, const EventLog& log,
                  std::size_t mostStates, Job& job);

} // namespace dltl::core
