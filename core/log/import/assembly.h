// The last steps that XES and CSV share: putting rows in log order, making atoms, and reporting on
// what the log has become.
#pragma once

#include "base/job.h"
#include "base/string_pool.h"
#include "log/import/import.h"
#include "table/table.h"

namespace dltl::core {

/// Replaces each column by its cells at `rows`.
void gatherRows(std::span<Column> columns, const std::vector<EventIndex>& rows, int threads);

/// The lines of the `kept` rows in which a column, still in file order, has no value.
Occurrences rowsMissing(const Column& column, const RowLines& lines, const BitVector& kept);
void reportMissingActivities(const Column& activities, const RowLines& lines, const BitVector& kept,
                             ImportReport& report);

/// Gives the column these strings as its values. The first, which is empty, becomes None.
void setTextValues(Column& column, const StringPool& texts);

const Column* findColumn(const std::vector<Column>& columns, std::string_view name);

/// `columns` are in log order. The activity and the options' `atomColumns` become atoms as well,
/// and events after their as-of time are left out.
LoadedLog assembleLog(Origin origin, Traces traces, std::vector<Column> columns,
                      const LoadOptions& loading, Job& job, ImportReport report);

} // namespace dltl::core
