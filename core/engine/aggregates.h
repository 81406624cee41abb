// The aggregates of a test, for many events in one sweep along each case or group.
#pragma once

#include "engine/closed_evaluator.h"

namespace dltl::core {

/// Adds their results at `events` to the check's. `span` is that of the test.
void computeAggregates(const Expression& test, Span span, const BitVector& events,
                       ClosedEvaluator& ofCases, Faults& faults);

/// The events at which all the conditions hold, and those at which none is known not to.
struct MatchingEvents {
    BitVector surely;
    BitVector perhaps;
};

MatchingEvents eventsMatching(const Conjuncts& conditions, Span span, const BitVector& among,
                              ClosedEvaluator& ofCases, Faults& faults);

/// Calls `work` on ranges of the groups' numbers, on several threads.
void forEachStretch(const Groups& groups, const CheckState& check,
                    const std::function<void(std::size_t begin, std::size_t end, Context&)>& work);

} // namespace dltl::core
