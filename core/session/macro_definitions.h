// The three ways to give a macro its values.
#pragma once

#include "session/macros.h"

#include <optional>
#include <span>

namespace dltl::core {

struct Command;

/// What a `_SET`, `_RE` or `_RANGE` defines; nothing for another command.
std::optional<MacroDefinition> macroDefinedBy(const Command& command, std::string_view arguments);

/// A regular expression picks from `atoms`. Throws a Failure if the definition is malformed.
Macro makeMacro(const MacroDefinition& definition, std::span<const std::string> atoms);

MacroTable macroTableOf(const std::vector<MacroDefinition>& definitions,
                        std::span<const std::string> atoms);

/// Null if none has the name.
const MacroDefinition* findMacro(const std::vector<MacroDefinition>& definitions,
                                 std::string_view name);

} // namespace dltl::core
