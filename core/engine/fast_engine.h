// The tuned engine. docs/architecture.md explains how its parts fit together.
#pragma once

#include "engine/binding.h"
#include "engine/evaluation.h"
#include "engine/truth_cache.h"
#include "expr/aggregate.h"

namespace dltl::core {

/// Remembers sub-formulas and their values from one formula to the next.
class FastEngine {
public:
    FastEngine(const EventLog& log, const EngineOptions& options)
        : log_(log), options_(options), cache_(options.cacheBytes) {}

    /// The truth means nothing outside `care`.
    Evaluation evaluate(const BoundFormula& formula, bool unknownHolds, const BitVector& care,
                        Job& job, bool keepsToThisThread);

    /// The aggregates that the expression reads, at the events of `care`.
    KnownAggregates aggregatesOf(const Expression& expression, const BitVector& care, Job& job);

    /// See `Checker::standIn`.
    void standIn(std::optional<AtomId> atom, BitVector events);

private:
    std::optional<AtomId> replaced_;
    /// Counts down from the last, so that no atom has it and nothing cached is taken for it.
    AtomId standInId_ = std::numeric_limits<AtomId>::max();
    BitVector standIn_;
    const EventLog& log_;
    EngineOptions options_;
    Plan plan_;
    TruthCache cache_;
};

} // namespace dltl::core
