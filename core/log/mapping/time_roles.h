// Which columns are the time and the start, by what they hold as well as by their names.
#pragma once

#include "log/mapping/times_of_day.h"

namespace dltl::core {

/// The columns of dates on which something may have happened: no due date, and none of the case.
std::vector<std::size_t> columnsOfEventDates(const Mapping& mapping, const TimesOfDay& clocks);

/// Settles both roles, and adds any times of day. The case must be known. Throws a Failure that
/// names the candidates if the table leaves several readings.
void findTimeAndStart(Mapping& mapping, const TimesOfDay& clocks);

} // namespace dltl::core
