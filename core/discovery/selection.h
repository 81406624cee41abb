// From many sentences that hold to a short, varied list.
#pragma once

#include "discovery/suggestion.h"

namespace dltl::core {

struct RatedSuggestion : Suggestion {
    double merit = 0;
    double exceptionShare = 0; ///< Of the cases that it has something to say about.
};

/// One of each set that say the same or have the same exceptions. Those with exceptions come first.
std::vector<Suggestion> selectSuggestions(std::vector<RatedSuggestion> rated, std::size_t most);

} // namespace dltl::core
