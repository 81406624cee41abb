// Dates that a column has or lacks, whatever its type says: `20240313` is one, and 1900-01-01 none.
#pragma once

#include "log/import/import.h"

namespace dltl::core {

/// Ids, quantities and people may look like `20240313` too.
bool mayHoldCompactDates(std::string_view columnName);

/// Makes a column of dates of one in which every cell is `20240313`, `20240313150000` or zeros.
void readCompactDates(Column& column, ImportReport& report);

/// Whether systems write this day for no date, or before a time of day.
bool isPlaceholderDay(Moment moment);

/// Makes such days missing, unless other dates of the column are near them.
void dropPlaceholderDates(Column& column, ImportReport& report);

} // namespace dltl::core
