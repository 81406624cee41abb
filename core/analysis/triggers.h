// Where a rule is triggered, and where it then fails.
#pragma once

#include "analysis/outcomes.h"
#include "engine/checker.h"

namespace dltl::core {

struct Result;

/// Each has a bit for each event.
struct Triggers {
    BitVector all; ///< With those that a missing value may be.
    BitVector violating;
    BitVector undecided; ///< Pending or unknown.
};

/// Null if the formula has no trigger (see `obligationsOf`).
std::shared_ptr<const Triggers> findTriggers(const Result& result, Checker& checker, Job& job);

} // namespace dltl::core
