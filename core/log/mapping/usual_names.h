// The names that people give to the case, the activity and the other standard columns.
#pragma once

#include "log/origin.h"

#include <vector>

namespace dltl::core {

/// The columns that have the usual names.
std::map<Role, std::size_t> proposeRoles(const std::vector<std::string>& names);

} // namespace dltl::core
