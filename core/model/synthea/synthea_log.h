// Simulated Synthea modules as a .mod log, with a named graph for each event in a .nq file.
#pragma once

#include "model/export/simulation.h"
#include "model/synthea/synthea_module.h"

namespace dltl::core {

/// Each trace draws a length from the range, unless it reaches a terminal state before.
/// Writes PREFIX.mod and PREFIX.nq, or throws a Failure and leaves the old files.
Generated writeSyntheaLog(const std::vector<SyntheaModule>& modules,
                          const GeneratorOptions& options, const std::string& prefix);

} // namespace dltl::core
