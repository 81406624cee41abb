// What the values of a lifecycle mean. Letter case does not count.
#pragma once

#include "log/event_log.h"

namespace dltl::core {

enum class Transition { Unknown, Start, Completion, Abort, Other };

Transition transitionOf(Value value);

/// For each event: whether its activity is aborted before it next has a transition of that event's
/// kind. The log must have a lifecycle.
const Column& abortedEvents(const EventLog& log);

} // namespace dltl::core
