// The log's names and values, as a data expression must spell them.
#pragma once

#include "log/event_log.h"

namespace dltl::core {

/// What stands between the brackets of `x[...]` to read the attribute.
std::string attributeKey(const Column& column, const EventLog& log);

/// A Python literal, as it is written in a data expression.
std::string literalOf(Value value);

} // namespace dltl::core
