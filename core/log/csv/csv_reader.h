// Reads CSV and TSV. Threads parse blocks of lines on the guess that each starts a record; a block
// that turns out to start inside a quoted field is parsed again.
#pragma once

#include "base/input_file.h"
#include "log/import/import.h"

namespace dltl::core {

LoadedLog readCsv(InputFile& file, const LoadOptions& options, Job& job);

} // namespace dltl::core
