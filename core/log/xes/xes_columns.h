// From the cells of an XES file to typed columns.
#pragma once

#include "log/import/sheet.h"

namespace dltl::core {

std::vector<Column> columnsOf(Sheet& sheet, int threads, Job& job, ImportReport& report);

/// A column with one id for each trace of the file, no two alike. `names` may be null.
Column traceIds(const Column* names, const Sheet& traces, ImportReport& report);

} // namespace dltl::core
