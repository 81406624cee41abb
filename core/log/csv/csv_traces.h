// From the rows of a CSV file to traces: grouped by case, and sorted by time.
#pragma once

#include "log/csv/csv_mapping.h"
#include "log/import/raw_table.h"

namespace dltl::core {

/// `columns` are in file order, and `table` knows the lines of their rows.
LoadedLog groupIntoTraces(const std::string& path, const CsvMapping& mapping, const RawTable& table,
                          std::vector<Column> columns, const LoadOptions& options,
                          ImportReport report);

} // namespace dltl::core
