// `--case-table`: a table with a row for each case, whose columns become attributes of its events.
#pragma once

#include "log/import/import.h"

#include "base/job.h"

namespace dltl::core {

/// Without the types that are for columns of the case table.
ImportOptions withoutCaseTableTypes(ImportOptions options);

/// Appends the table's columns, named `case:NAME`, to the log's, which are in log order. Throws a
/// Failure for a repeated id, a name that the log has, or a table that fits no case.
void joinCaseTable(const Origin& origin, const Traces& traces, std::vector<Column>& columns,
                   const LoadOptions& options, Job& job, ImportReport& report);

} // namespace dltl::core
