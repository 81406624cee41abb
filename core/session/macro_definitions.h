// The three ways to give a macro its values. Each throws a Failure on malformed text.
#pragma once

#include "log/event_log.h"
#include "session/macros.h"

namespace dltl::core {

/// `_SET ?m v1, v2`
Macro listMacro(std::string_view name, std::string_view values);
/// `_RE ?m regex`
Macro regexMacro(std::string_view name, std::string_view pattern, const EventLog& log);
/// `_RANGE ?m from,to[,step]`
Macro rangeMacro(std::string_view name, std::string_view bounds);

} // namespace dltl::core
