// Reads a state space from HOA in the form that `hoaOf` writes, also after Spot has rewritten it.
#pragma once

#include "base/job.h"
#include "model/state_space.h"

namespace dltl::core {

/// Throws Cancelled, or a Failure with the file and its line.
std::shared_ptr<const StateSpace> readHoa(const std::string& path, Job& job);
std::shared_ptr<const StateSpace> parseHoa(std::string_view text, const Job& job);

} // namespace dltl::core
