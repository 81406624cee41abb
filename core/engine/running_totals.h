// Totals over a window that slides along each case or group.
#pragma once

#include "engine/aggregates.h"

namespace dltl::core {

/// Fills in the results, for any function but Own.
void sweepTotals(const Aggregate& aggregate, const MatchingEvents& members, const CheckState& check,
                 AggregateResults& results);

} // namespace dltl::core
