// Random runs of a state space. A seed gives the same runs on any platform.
#pragma once

#include "model/export/seeded_random.h"
#include "model/process_model.h"

namespace dltl::core {

struct GeneratorOptions {
    std::size_t traces = 10; ///< How many to make of each model.
    std::size_t minSteps = 6;
    std::size_t maxSteps = 20;
    std::uint64_t seed = 1;
};

struct Generated {
    std::size_t traces = 0;
    std::size_t events = 0;
    std::size_t shortTraces = 0; ///< Those that ended by themselves before `minSteps`.
    std::vector<std::string> paths;
};

/// Draws one of the state's steps by weight. Where a run may end, ending is a further choice of
/// weight 1. Returns nothing if that is drawn, or if there is no step.
std::optional<StateSpace::Step> randomStep(const StateSpace& space, std::size_t atomCount,
                                           std::string_view state, SeededRandom& random);

/// Saves complete runs, in the format of the path's suffix. One that gets stuck, or whose number
/// of events is outside the range, is drawn again. Throws Failure or Cancelled.
Generated writeSimulatedLog(const ProcessModel& model, const GeneratorOptions& options,
                            const std::string& path, Job& job);

} // namespace dltl::core
