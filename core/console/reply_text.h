// Replies as the lines of text that every console shows.
#pragma once

#include "console/reply.h"
#include "findings/grid.h"

namespace dltl::core {

/// Lines that each end with a line break, and that hold no other control character. Empty for a
/// reply that shows nothing. The output of the user's own shell command is left as it is.
std::string textOf(const Reply& reply);
/// With its title, and its columns aligned.
std::string textOf(const Grid& grid);

/// For a person: a row for each formula, with its outcomes and its pass rate.
std::string tableOf(const std::vector<CheckedRule>& checked);

/// For a person: "orders.csv has 20 cases and 131 events...".
std::string plainWordsOf(const LogSummary& summary);

} // namespace dltl::core
