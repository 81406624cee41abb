// Several Arrow streams of one schema, read as one.
#pragma once

#include "table/arrow/arrow_reader.h"

namespace dltl::core {

/// There must be one at least.
ArrowStreamPtr chainOf(std::vector<ArrowStreamPtr> streams);

} // namespace dltl::core
