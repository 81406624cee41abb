// Names and values from the log, written as they must be at one place in a half-typed formula.
#pragma once

#include "expr/quoting.h"
#include "formula/formula.h"
#include "log/event_log.h"

namespace dltl::core {

/// What surrounds the end of a half-typed formula.
struct TypingPlace {
    std::string boundVariables;            ///< By the freezes still open, the outermost first.
    std::optional<std::size_t> expression; ///< Where the open data expression starts.
    std::string listedVariables;           ///< By that expression.
    std::optional<std::size_t> quote;      ///< Where the open name or string starts.
};

TypingPlace typingPlace(std::string_view beforeCursor);

/// Text to put at the cursor, which then goes between the two parts.
struct Snippet {
    std::string before;
    std::string after;
};

/// Such as a macro's name, which needs no quotes.
Snippet wordSnippet(std::string_view word, std::string_view beforeCursor);
/// With the cursor where the next operand goes.
Snippet operatorSnippet(Op op, std::string_view beforeCursor);
Snippet atomSnippet(std::string_view atom, std::string_view beforeCursor);
Snippet attributeSnippet(const Column& column, const EventLog& log, std::string_view beforeCursor);
/// With the cursor between the brackets of the call.
Snippet callSnippet(std::string_view module, std::string_view function,
                    std::string_view beforeCursor);
/// The whole call `function(x[key], argument)`.
Snippet eventCallSnippet(std::string_view function, std::string_view key, std::string_view argument,
                         std::string_view beforeCursor);
/// The condition that an event has this value.
Snippet conditionSnippet(const Column& column, EventIndex event, const EventLog& log,
                         std::string_view beforeCursor);

} // namespace dltl::core
