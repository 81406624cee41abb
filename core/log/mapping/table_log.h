// From the rows of a table to traces: grouped by case, and sorted by time.
#pragma once

#include "base/job.h"
#include "log/import/import.h"
#include "table/table.h"

namespace dltl::core {

/// `report` holds what reading the table had to say, and `origin` what is known of it so far.
LoadedLog logOfTable(Origin origin, Table table, LoadOptions options, Job& job,
                     ImportReport report);

} // namespace dltl::core
