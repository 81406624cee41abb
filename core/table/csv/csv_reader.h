// Reads CSV and TSV. Threads parse blocks of lines on the guess that each starts a record; a block
// that turns out to start inside a quoted field is parsed again.
#pragma once

#include "base/input_file.h"
#include "table/table_builder.h"

namespace dltl::core {

/// Adds the file as a source, with `name` as for `TableBuilder::beginSource`.
void readCsv(InputFile& file, const std::string& name, TableBuilder& table);

} // namespace dltl::core
