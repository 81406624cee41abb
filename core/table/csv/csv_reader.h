// Reads CSV and TSV. Threads parse blocks of lines on the guess that each starts a record; a block
// that turns out to start inside a quoted field is parsed again.
#pragma once

#include "base/input_file.h"
#include "table/import_options.h"
#include "table/table.h"

namespace dltl::core {

Table readCsv(InputFile& file, const LoadOptions& options, const TableGuide& guide, Job& job,
              ImportReport& report);

} // namespace dltl::core
