// What `--type` says.
#pragma once

#include "table/column.h"
#include "table/import_options.h"

namespace dltl::core {

/// For each of the columns: Text, Number, Date, Boolean, or nothing. Throws a Failure for an
/// unknown type or column.
std::vector<std::optional<ColumnType>> chosenTypes(const std::vector<std::string>& columns,
                                                   const ImportOptions& options);

} // namespace dltl::core
