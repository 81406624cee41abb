// Reads the .mod format. Threads parse blocks of lines into tables of their own, which are joined
// in file order, so codes, warnings and errors do not depend on the number of threads.
#pragma once

#include "base/input_file.h"
#include "log/import/import.h"

namespace dltl::core {

LoadedLog readMod(InputFile& file, const LoadOptions& options);

} // namespace dltl::core
