// Finds names by what a user has typed, in any letter case.
#pragma once

#include "report/log_profile.h"
#include "views/diagrams/code_list.h"

namespace dltl::core {

/// Whether each word of `typed` is somewhere in the text.
bool hasAllWords(std::string_view text, std::string_view typed);

/// Those that contain the text, the commonest first. Throws Cancelled.
std::vector<AtomId> atomsMatching(std::string_view typed, const EventLog& log,
                                  const LogProfile& profile, const Job& job);

/// By their label, system and code. The labels come back with spaces for underscores.
std::vector<ListedCode> codesMatching(std::string_view typed, std::vector<ListedCode> codes);

} // namespace dltl::core
