// Which of a table's columns are the case, the activity, the time and so on.
#pragma once

#include "log/origin.h"
#include "table/import_options.h"
#include "table/table.h"

namespace dltl::core {

/// Without those that no column seems to play.
using Roles = std::map<Role, std::size_t>;

/// The options override what the names suggest.
Roles rolesByName(const std::vector<std::string>& columns, const ImportOptions& options);

/// Whether the user wrote `none`, and no column has that name.
bool meansNoColumn(std::string_view choice, const std::vector<std::string>& columns);

/// For a table that is to become a log.
TableGuide guideForLog(const ImportOptions& options);

} // namespace dltl::core
