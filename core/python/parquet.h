// Parquet files, through pyarrow.
#pragma once

#include <functional>
#include <string>

namespace dltl::core {

/// From now on, Parquet files open as logs. `environment` is asked each time, on any thread, for
/// the folder of a virtual environment in which pyarrow may be.
void readParquetWithPython(std::function<std::string()> environment);

} // namespace dltl::core
