// One reader for each form of OCEL. They throw Failure or Cancelled.
#pragma once

#include "base/input_file.h"
#include "log/ocel/object_log.h"

namespace dltl::core {

/// Versions 1.0 and 2.0.
ObjectLog readOcelJson(InputFile& file, const Job& job);
ObjectLog readOcelXml(InputFile& file);
ObjectLog readOcelSqlite(const std::string& path, Job& job);

/// Of a SQLite file.
bool areTablesOfOcel(const std::vector<std::string>& tables);

} // namespace dltl::core
