// From a tree back to a sentence, in the one spelling that the manual uses.
#pragma once

#include "rules/sentence/sentence.h"

namespace dltl::core {

std::string printSentence(const Sentence& sentence);
std::string printClause(const Clause& clause);
std::string printEvents(const EventPattern& events);
/// As in running text: without quotes or its condition.
std::string activitiesInWords(const EventPattern& events);

} // namespace dltl::core
