// What may follow in a half-typed statement.
#pragma once

#include "expr/supplied_module.h"
#include "log/event_log.h"
#include "rules/macros.h"

namespace dltl::core {

struct Completion {
    struct Choice {
        std::string text;
        std::string detail; ///< What it is, in a few words.
    };

    std::size_t start = 0; ///< A choice replaces the text from here to the cursor.
    std::vector<Choice> choices;
};

enum class Matching {
    Prefix,   ///< For a terminal, which inserts what all choices start with.
    Anywhere, ///< In any letter case. Names that start with the typed text come first.
};

/// In a sentence, the words and names that may come next. Otherwise commands, macros and atoms; in
/// a data expression, bound variables, attributes, their values and propositions. Each is quoted as
/// it must be.
Completion complete(std::string_view beforeCursor, const EventLog& log,
                    const std::vector<MacroDefinition>& macros, const SuppliedModules& modules,
                    Matching matching);

/// Where the name ends that is being completed at the cursor, so that a choice replaces all of it.
std::size_t completedEnd(std::string_view text, std::size_t cursor);

} // namespace dltl::core
