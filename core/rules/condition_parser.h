// The conditions of a .decl file, from their text.
#pragma once

#include "rules/conditions.h"

namespace dltl::core {

/// Throws a Failure.
Condition parseCondition(std::string_view text);

/// Nothing unless it starts with a digit, as `0,30,d` does. Throws a Failure if it then goes wrong.
std::optional<TimeWindow> parseTimeWindow(std::string_view text);
/// In the largest unit that needs no fraction.
std::string printTimeWindow(TimeWindow window);

} // namespace dltl::core
