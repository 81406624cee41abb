// What a rule in free English probably asks, going by its activities and a few of its words.
#pragma once

#include "log/event_log.h"

namespace dltl::core {

/// The text of a sentence; empty if there is no good guess.
std::string guessSentence(std::string_view text, const EventLog* log);

} // namespace dltl::core
