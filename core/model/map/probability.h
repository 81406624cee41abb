// Questions to a process map as a labelled Markov process. docs/models.md has their language.
#pragma once

#include "base/diagnostic.h"
#include "model/map/process_map.h"

namespace dltl::core {

struct SatisfyingStates {
    std::vector<bool> nodes; ///< One for each node of the map; false for its end node.
    std::vector<Diagnostic> warnings;
};

/// The map is of `log`. Throws Cancelled, or a Failure whose span points into `text`.
SatisfyingStates statesSatisfying(std::string_view text, const ProcessMap& map, const EventLog& log,
                                  const Job& job);

/// "Holds in 2 of 17 states"
std::string summaryOf(const SatisfyingStates& states);

} // namespace dltl::core
