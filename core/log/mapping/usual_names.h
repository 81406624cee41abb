// The names that people give to the case, the activity and the other standard columns.
#pragma once

#include "log/origin.h"

#include <vector>

namespace dltl::core {

/// The columns that have the usual names.
std::map<Role, std::size_t> proposeRoles(const std::vector<std::string>& names);

/// Lower for a likelier name; nothing if it is no usual name for the role.
std::optional<std::size_t> rankOfName(std::string_view name, Role role);

/// `_SORTING`, Sequence and the like.
bool namesSorting(std::string_view name);

} // namespace dltl::core
