// Reads a sentence and, if it is faulty, looks for the nearest one that is not. That is only
// offered, and never checked in its place.
#pragma once

#include "log/event_log.h"
#include "rules/sentence/sentence.h"

namespace dltl::core {

/// Throws a Failure whose span points into `text`, with a mended sentence if one was found.
Sentence parseSentence(std::string_view text, const EventLog* log);

} // namespace dltl::core
