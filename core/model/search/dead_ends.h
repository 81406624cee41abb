// Where a model's runs get stuck or loop for ever. Only complete runs are checked, so a rule may
// hold just because what breaks it happens there.
#pragma once

#include "base/job.h"
#include "model/state_space.h"

#include <optional>
#include <set>

namespace dltl::core {

struct DeadEnds {
    /// One of the nearest states from which no run can end, described.
    std::optional<std::string> state;
    /// The atoms that occur, but only on the way to such states.
    std::set<std::string> atoms;
};

/// Explores at most `mostSteps` steps, so it may miss dead ends, but reports no false ones. Throws
/// Cancelled, or a Failure.
DeadEnds findDeadEnds(const StateSpace& space, std::size_t mostSteps, const Job& job);

} // namespace dltl::core
