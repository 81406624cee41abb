// A checker that takes part in a cross-check.
#pragma once

#include "cross/command_template.h"

#include <optional>

namespace dltl::core {

struct Tool {
    std::string name;
    std::optional<CommandTemplate> command; ///< Nothing for the built-in naive evaluator.
};

/// From `command` or `{name}command`. A shorthand is spelled out; `ownFolder` is where the bundled
/// console is. Throws a Failure if the tool could never give verdicts.
Tool parseTool(std::string_view text, const std::string& ownFolder);

Tool referenceTool();

std::string placeholdersHelp();
std::string shorthandsHelp();

} // namespace dltl::core
