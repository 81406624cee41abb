// `--lifecycle`: keeps the events with one lifecycle transition.
#pragma once

#include "log/import/import.h"

namespace dltl::core {

/// The rows to keep, of `rowCount` in file order: all of them if `wanted` is empty. Throws a
/// Failure if none would be left.
BitVector rowsWithLifecycle(const Column* lifecycle, std::string_view wanted, std::size_t rowCount,
                            ImportReport& report);

} // namespace dltl::core
