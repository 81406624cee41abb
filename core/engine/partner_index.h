// Finds the next event that may decide an open search, without visiting those before it. This is
// what keeps two-variable formulas from being quadratic on a long trace.
//
// The deciding condition is written as alternatives, each a conjunction, and each gets a
// CandidateTree. The index only ever rules events out: the walker still evaluates the user's own
// formula at the event proposed.
#pragma once

#include "engine/candidate_tree.h"

namespace dltl::core {

class PartnerIndex {
public:
    using Scratch = std::vector<CandidateTree::Scratch>;

    /// Up to this length, scanning a trace is quicker than any index.
    static constexpr std::size_t shortTrace = 32;

    PartnerIndex(const OpenNode& search, Anchors anchors, const CheckState& check);

    /// Drops the events that cannot decide under the context's bindings from the near end of
    /// `range`. False if that is all of them.
    bool narrow(EventRange& range, Context& context, const Faults& faults, Scratch& scratch) const;

    /// Among all candidates, which is more than a scan would have read.
    const EvaluationWarnings& caveats() const { return caveats_; }

private:
    Direction direction_;
    EvaluationWarnings caveats_;
    std::vector<CandidateTree> alternatives_;
};

} // namespace dltl::core
