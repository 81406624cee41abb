// Limits a rule to the triggers of some days, while their partners come from the whole log.
#pragma once

#include "analysis/result.h"

namespace dltl::core {

/// `2024-01-01..2024-03-31`. Either end may be left out, or be a month or a year; so may the dots.
/// Throws a Failure.
CheckedPeriod parsePeriod(std::string_view text);

/// "2024-01-01 to 2024-03-31", "from 2024-01-01"
std::string periodText(const CheckedPeriod& period);
bool isInPeriod(Moment time, const CheckedPeriod& period);

/// Rewrites the result's formula, so that all that explains it agrees. Its scope keeps the cases
/// that have an event in the period. Throws a Failure if the log has no dates, or none in the
/// period.
void limitToPeriod(Result& result);

} // namespace dltl::core
