// The body of a freeze, made ready to be evaluated at single events.
#pragma once

#include "engine/plan.h"

#include <mutex>

namespace dltl::core {

class PartnerIndex;

/// What is known of an open formula before any variable is bound: under every binding it is true
/// at `must`, and false outside `may`.
struct Bounds {
    BitVector must;
    BitVector may;
};

/// What an open Until or Run needs to skip over events.
struct Search {
    BitVector stops; ///< The events that may decide it. No other is visited.
    std::size_t stopCount;
    std::size_t slot; ///< Numbers the searches of one freeze.
    bool isRevisited; ///< It may be asked at several events under one binding.

    // Built by the first thread that finds scanning too slow.
    std::mutex indexMutex;
    std::shared_ptr<const PartnerIndex> index;
};

struct OpenNode {
    Term term;
    /// Of `term`, negation included. A closed term has its exact value as `must`, an Until or Run
    /// has both, and the others have none.
    Bounds bounds;
    std::vector<OpenNode> operands;
    std::unique_ptr<Search> search;
};

} // namespace dltl::core
