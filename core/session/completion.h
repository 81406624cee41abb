// What may follow in a half-typed statement.
#pragma once

#include "log/event_log.h"
#include "session/macros.h"

namespace dltl::core {

struct Completion {
    std::size_t start = 0; ///< A choice replaces the text from here to the cursor.
    std::vector<std::string> choices;
};

/// Commands, macros, atoms (quoted if need be) and, in a data expression, attributes.
Completion complete(std::string_view beforeCursor, const EventLog& log, const MacroTable& macros);

} // namespace dltl::core
