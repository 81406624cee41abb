// A process map as a state space: any walk from its start to its end is a run.
#pragma once

#include "model/map/process_map.h"
#include "model/state_space.h"

namespace dltl::core {

/// The weights are the counts of the paths.
std::shared_ptr<const StateSpace> spaceOf(const ProcessMap& map);

} // namespace dltl::core
