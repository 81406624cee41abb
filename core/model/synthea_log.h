// Simulated Synthea modules as a .mod log, with a named graph for each event in a .nq file.
#pragma once

#include "model/synthea_module.h"

namespace dltl::core {

struct GeneratorOptions {
    std::size_t traces = 10; ///< Of each module.
    /// Each trace draws a length from this range, unless it reaches a terminal state before.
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

/// Writes PREFIX.mod and PREFIX.nq, or throws a Failure and leaves the old files.
Generated writeSyntheaLog(const std::vector<SyntheaModule>& modules,
                          const GeneratorOptions& options, const std::string& prefix);

} // namespace dltl::core
