// Gives each trigger a partner of its own, as `own` defines it.
#pragma once

#include "engine/aggregates.h"

namespace dltl::core {

/// Fills in the results. `reach` has the events that may take part.
void matchPartners(const Aggregate& own, Span span, const MatchingEvents& triggers,
                   const BitVector& reach, ClosedEvaluator& ofCases, Faults& faults,
                   AggregateResults& results);

} // namespace dltl::core
