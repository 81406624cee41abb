// Which rows of a table are events, and what those lack.
#pragma once

#include "log/mapping/mapping.h"

namespace dltl::core {

/// Takes totals and rows with no case id out of `kept`, and reports them.
void dropRowsOfNoCase(const Mapping& mapping, BitVector& kept);

/// Takes out the rows with neither an activity nor a time, and reports what the others lack.
void checkEventRows(const Mapping& mapping, BitVector& kept);

} // namespace dltl::core
