// Where repeating one predicate leads: `p+` and `p*`.
#pragma once

#include "base/job.h"
#include "graph/store.h"

#include <memory>
#include <tuple>

namespace dltl::core {

/// Remembers what it finds in the ontology alone. For one thread.
class Paths {
public:
    /// Maps each node reached in one or more steps to the last triple of a shortest path to it.
    using Reached = std::map<TermId, Triple>;

    std::shared_ptr<const Reached> from(TermId start, TermId predicate, bool isForward,
                                        const GraphView& graph, const Job& job);

    /// Adds the triples of the way to a node that was reached.
    static void addPath(const Reached& reached, TermId start, TermId end, bool isForward,
                        std::vector<Triple>& triples);

private:
    std::map<std::tuple<TermId, TermId, bool>, std::shared_ptr<const Reached>> known_;
    std::size_t knownNodes_ = 0;
};

} // namespace dltl::core
