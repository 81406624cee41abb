// Computes closed nodes, a column of bits at a time.
//
// Each request says at which events the answer matters. That `care` set narrows on the way down,
// and data expressions run only inside it. Elsewhere the bits of an answer mean nothing.
#pragma once

#include "engine/truth_cache.h"

namespace dltl::core {

class ClosedEvaluator {
public:
    /// One that runs along groups asks `ofCases` for all that is true of an event itself.
    ClosedEvaluator(const CheckState& check, TruthCache& cache, ClosedEvaluator* ofCases = nullptr)
        : check_(check), cache_(cache), ofCases_(ofCases) {}

    const CheckState& check() const { return check_; }

    BitVector evaluate(Term term, const BitVector& care, Faults& faults);

    /// The events at which a Step, Run or Until may read its operands, to answer at `care`.
    BitVector reachOf(const PlanNode& temporal, const BitVector& care) const;

    /// Works out the aggregates of a test for these events, or for all if that is null.
    void prepare(const PlanNode& test, const BitVector* events, Faults& faults);

private:
    BitVector evaluateCached(const PlanNode& node, const BitVector& care, Faults& faults);
    BitVector compute(const PlanNode& node, const BitVector& care, Faults& faults);
    BitVector computeAnd(const PlanNode& node, const BitVector& care, Faults& faults);
    BitVector computeUntil(const PlanNode& node, const BitVector& care, Faults& faults);

    BitVector computeTest(const PlanNode& node, const BitVector& care, Faults& faults);
    BitVector computePer(const PlanNode& node, const BitVector& care, Faults& faults);

    /// The groups that were made last. They serve again if they have all the events that matter.
    struct Grouping {
        const Column* key = nullptr;
        BitVector events;
        std::unique_ptr<Sequences> sequences;
    };

    const CheckState& check_;
    TruthCache& cache_;
    ClosedEvaluator* ofCases_;
    Grouping grouping_;
};

} // namespace dltl::core
