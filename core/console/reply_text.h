// Replies as the lines of text that every console shows.
#pragma once

#include "console/reply.h"

namespace dltl::core {

/// Lines that each end with a line break, and that hold no other control character. Empty for a
/// reply that shows nothing. The output of the user's own shell command is left as it is.
std::string textOf(const Reply& reply);

} // namespace dltl::core
