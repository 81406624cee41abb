// Which files make up Synthea's output, and the log of them.
#pragma once

#include "log/import/import.h"
#include "log/import/source.h"

namespace dltl::core {

/// The tables that are read. None unless both patients.csv and encounters.csv are among them.
std::vector<std::string> syntheaTablesAmong(const std::vector<std::string>& paths);

/// The tables or else the bundles, here or in the folders that Synthea makes. Throws a Failure if
/// there are none.
std::vector<std::string> syntheaFilesIn(const std::string& folder);

bool isSyntheaExport(const std::vector<Source>& sources);

/// `path` is what the user named: the first of the sources, or their folder.
LoadedLog readSynthea(const std::string& path, const std::vector<Source>& sources,
                      const LoadOptions& options, Job& job, ImportReport report);

} // namespace dltl::core
