// From the cells of an XES file to typed columns.
#pragma once

#include "table/raw_table.h"

namespace dltl::core {

std::vector<Column> columnsOf(RawTable& table, int threads, Job& job, ImportReport& report);

/// A column with one id for each trace of the file, no two alike. `names` may be null.
Column traceIds(const Column* names, const RawTable& traces, ImportReport& report);

} // namespace dltl::core
