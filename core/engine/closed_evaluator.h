// Computes closed nodes, a column of bits at a time.
//
// Each request says at which events the answer matters. That `care` set narrows on the way down,
// and data expressions run only inside it. Elsewhere the bits of an answer mean nothing.
#pragma once

#include "engine/truth_cache.h"

namespace dltl::core {

class ClosedEvaluator {
public:
    ClosedEvaluator(const CheckState& check, TruthCache& cache) : check_(check), cache_(cache) {}

    const CheckState& check() const { return check_; }

    BitVector evaluate(Term term, const BitVector& care, Faults& faults);

    /// The events at which a Step, Run or Until may read its operands, to answer at `care`.
    BitVector reachOf(const PlanNode& temporal, const BitVector& care) const;

private:
    BitVector evaluateCached(const PlanNode& node, const BitVector& care, Faults& faults);
    BitVector compute(const PlanNode& node, const BitVector& care, Faults& faults);
    BitVector computeAnd(const PlanNode& node, const BitVector& care, Faults& faults);
    BitVector computeUntil(const PlanNode& node, const BitVector& care, Faults& faults);

    const CheckState& check_;
    TruthCache& cache_;
};

} // namespace dltl::core
