// What the values of a lifecycle mean. Letter case does not count.
#pragma once

#include "table/value.h"

namespace dltl::core {

enum class Transition { Unknown, Start, Completion, Abort, Other };

Transition transitionOf(Value value);

} // namespace dltl::core
