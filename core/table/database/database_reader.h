// Reads a table or a query from a SQLite file or a server. The rows are on the lines from 1.
#pragma once

#include "table/table_builder.h"

class QVariant;

namespace dltl::core {

/// With `name` as for `TableBuilder::beginSource`.
void readDatabase(const std::string& source, const std::string& name, TableBuilder& table,
                  Job& job);
TablePreview previewDatabase(const std::string& source, const ImportOptions& options, Job& job);
std::vector<std::string> tablesOfDatabase(const std::string& source, Job& job);

/// As a file would have it. Nothing for bytes that are too many to be an id.
std::optional<std::string> cellTextOf(const QVariant& value);

} // namespace dltl::core
