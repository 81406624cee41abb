// The three ways to give a macro its values.
#pragma once

#include "rules/macros.h"

#include <span>

namespace dltl::core {

/// A regular expression picks from `atoms`. Throws a Failure if the definition is malformed.
Macro makeMacro(const MacroDefinition& definition, std::span<const std::string> atoms);

MacroTable macroTableOf(const std::vector<MacroDefinition>& definitions,
                        std::span<const std::string> atoms);

/// Null if none has the name.
const MacroDefinition* findMacro(const std::vector<MacroDefinition>& definitions,
                                 std::string_view name);

} // namespace dltl::core
