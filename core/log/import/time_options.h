// `--time-zone` and `--as-of`.
#pragma once

#include "log/import/import.h"

namespace dltl::core {

/// Throws a Failure for a value that fits no log, so that nobody waits for a load to learn of it.
void checkTimeOptions(const ImportOptions& options);

/// Converts the dates that have an offset to the zone, and reads the others in it. If none is
/// named, and only some dates have an offset, the others get that of the nearest.
void applyTimeZone(std::initializer_list<std::vector<Column>*> tables, const ImportOptions& options,
                   ImportReport& report);

/// Sets the origin's as-of time, and leaves out later events. The columns are in log order.
void applyAsOf(Origin& origin, Traces& traces, std::vector<Column>& columns,
               const ImportOptions& options, ImportReport& report);

} // namespace dltl::core
