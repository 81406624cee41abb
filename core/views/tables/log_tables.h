// What a log holds: its usual paths, its first events and the values of one event.
#pragma once

#include "views/overview.h"
#include "views/tables/cell_table.h"

namespace dltl::core {

CellTable tableOfPaths(const LogOverview& overview, const EventLog& log);
CellTable tableOfFirstEvents(const EventLog& log);
/// A row for each of the columns.
CellTable tableOfValues(const std::vector<const Column*>& columns, EventIndex event);

} // namespace dltl::core
