// The commands of a session: their names, and what `_HELP` says of them and of the language.
#pragma once

#include "rules/macros.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace dltl::core {

enum class CommandId {
    Info,
    Set,
    Regex,
    Range,
    Load,
    Who,
    WhoNot,
    Why,
    Contrast,
    Vacuity,
    Similar,
    Diff,
    Probability,
    Scope,
    Rule,
    Templates,
    Write,
    WriteLengths,
    Export,
    ClearResults,
    Help,
    Bye,
};

struct Command {
    std::string_view name;
    CommandId id;
    std::string_view arguments;
    std::string_view effect;
};

std::span<const Command> commands();

/// False for those that a session on a model can run too.
bool needsLog(CommandId command);

/// Whether its failure may leave a rule unchecked, or checked otherwise than was meant.
bool bearsOnVerdicts(CommandId command);

/// The command that the statement is; nothing for any other statement.
std::optional<CommandId> commandIn(std::string_view statement);

/// Throws a Failure, which suggests near names, if there is no such command.
const Command& commandNamed(std::string_view name);

/// What a `_SET`, `_RE` or `_RANGE` defines; nothing for another command.
std::optional<MacroDefinition> macroDefinedBy(const Command& command, std::string_view arguments);

/// About one command or, with no name, about all of them and the operators.
std::string helpText(std::string_view name);

} // namespace dltl::core
