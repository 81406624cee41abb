// The values of closed nodes, kept between formulas so that a sweep or an edit computes only what
// changed. The least recently used go first.
#pragma once

#include "engine/check_state.h"

#include <list>

namespace dltl::core {

class TruthCache {
public:
    struct Entry {
        BitVector truth;
        BitVector known; ///< Where `truth` is valid. Empty for a node that is computed everywhere.
        Faults faults;   ///< Met while computing exactly `known`.
    };

    explicit TruthCache(std::size_t budgetBytes) : budgetBytes_(budgetBytes) {}

    /// Valid until the next `store`.
    const Entry* find(const PlanNode& node);
    void store(const PlanNode& node, Entry entry);

private:
    using Entries = std::list<std::pair<const PlanNode*, Entry>>;

    void erase(Entries::iterator entry);

    std::size_t budgetBytes_;
    std::size_t usedBytes_ = 0;
    Entries entries_; ///< The most recently used first.
    std::unordered_map<const PlanNode*, Entries::iterator> entryOfNode_;
};

} // namespace dltl::core
