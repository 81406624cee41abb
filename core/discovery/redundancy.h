// Whether two sentences say much the same, on any log.
#pragma once

#include "rules/sentence/sentence.h"

#include <set>

namespace dltl::core {

/// Whether a claim of one implies a claim of the other, or they differ only in a limit. Scopes do
/// not count: whoever has made an exception to a rule does not want that rule suggested.
bool overlapInMeaning(const Sentence& one, const Sentence& other);

std::set<std::string> activitiesNamedIn(const Sentence& sentence);
std::set<std::string> attributesNamedIn(const Claim& claim);

} // namespace dltl::core
