// The role and type that each column of a log was read with, and the others that it could get.
#pragma once

#include "report/log_profile.h"
#include "table/import_options.h"
#include "views/tables/cell_table.h"

namespace dltl::core {

/// A row for each of the profile's attributes.
CellTable tableOfReadings(const EventLog& log, const LogProfile& profile);

struct ColumnReading {
    std::string label;
    bool isChosen = false;
    std::string_view option; ///< The import option that gives it, with these values.
    std::vector<std::string> values;
};

/// For a column of that table. There are none unless the log was read from a table.
std::vector<ColumnReading> readingsFor(const Column& attribute, int column, const EventLog& log,
                                       const ImportOptions& options);

} // namespace dltl::core
