// Several tables as one log, such as twelve monthly exports.
#pragma once

#include "log/import/source.h"

namespace dltl::core {

/// Throws a Failure if two of them are one file.
void refuseRepeatedFiles(const std::vector<std::string>& paths);

/// The rows of all the sources, which must be tables.
Table readTables(const std::vector<Source>& sources, const LoadOptions& options,
                 const TableGuide& guide, Job& job, ImportReport& report);

} // namespace dltl::core
