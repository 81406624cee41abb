// The last steps that XES and CSV share: putting rows in log order, making atoms, and reporting on
// what the log has become.
#pragma once

#include "log/import/raw_table.h"

namespace dltl::core {

/// Replaces each column by its cells at `rows`.
void gatherRows(std::span<Column> columns, const std::vector<EventIndex>& rows, int threads);

/// The lines of the `kept` rows in which a column, still in file order, has no value.
Occurrences rowsMissing(const Column& column, const RawTable& table, const BitVector& kept);
void reportMissingActivities(const Column& activities, const RawTable& table, const BitVector& kept,
                             ImportReport& report);

/// Gives the column these strings as its values. The first, which is empty, becomes None.
void setTextValues(Column& column, const StringPool& texts);

const Column* findColumn(const std::vector<Column>& columns, std::string_view name);

/// The place among `names` of what the user asked for with `option`: that very name, or else the
/// only one that differs in letter case. Throws a Failure that lists the names.
std::size_t chosenColumn(const std::vector<std::string>& names, std::string_view wanted,
                         std::string_view option);

/// `columns` are in log order. The activity and the options' `atomColumns` become atoms as well,
/// and events after their as-of time are left out.
LoadedLog assembleLog(Origin origin, Traces traces, std::vector<Column> columns,
                      const ImportOptions& options, ImportReport report);

} // namespace dltl::core
