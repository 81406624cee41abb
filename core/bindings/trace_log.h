#pragma once

#include "python/conversion.h"

namespace dltl::core {

/// A log of one trace, from tuples of a position, a set of atoms, and a value for each column.
/// Names and missing values mean what they do in `like`, which may be null.
std::shared_ptr<const EventLog> logOfTrace(const py::sequence& events,
                                           const std::vector<std::string>& columnNames,
                                           const std::shared_ptr<const EventLog>& like);

} // namespace dltl::core
