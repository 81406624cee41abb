#pragma once

#include "python/conversion.h"

namespace dltl::core {

/// A log of one trace, from tuples of a position, a set of atoms, and a value for each column.
std::shared_ptr<const EventLog> logOfTrace(const py::sequence& events,
                                           const std::vector<std::string>& columnNames);

} // namespace dltl::core
