// Runs all miners on a log.
#pragma once

#include "discovery/mining/case_index.h"
#include "discovery/mining/proposal.h"

namespace dltl::core {

/// Those that chance would hardly give, after allowing for all that were tried. They are the same
/// on any number of threads.
std::vector<Proposal> findProposals(const CaseIndex& index, int threads, Job& job);

} // namespace dltl::core
