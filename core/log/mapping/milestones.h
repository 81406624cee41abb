// A table with a row for each case, and a column for the date of each thing that happened to it.
#pragma once

#include "log/mapping/times_of_day.h"

namespace dltl::core {

/// Gives the table a row for each date of the `kept` rows, with an activity that is named as its
/// column, and a time. The rows then have no lines. Throws a Failure if it is no such table.
void unfoldMilestones(Mapping& mapping, const TimesOfDay& clocks, BitVector kept, int threads);

} // namespace dltl::core
