// A random sample, for testing by hand.
#pragma once

#include "findings/rows.h"

namespace dltl::core {

struct SampleOptions {
    std::size_t size = 0;
    std::uint64_t seed = 1;
    bool isOfPassed = false; ///< Of the cases that passed a rule, and not of the exceptions.
    bool isWeighted = false; ///< By the size of the amount.
};

/// Without replacement. Whether an item is drawn rests on its id, its amount and the seed, so the
/// order of rows and rules does not matter. Throws a Failure if the amounts cannot serve as
/// weights.
FindingList sampleOf(const FindingList& from, const SampleOptions& options);

} // namespace dltl::core
