// Macros, and the formulas that a text expands to.
#pragma once

#include "base/job.h"

#include <string>
#include <string_view>
#include <vector>

namespace dltl::core {

enum class MacroKind { List, Regex, Range };

/// A macro as the user wrote it, which holds for any log.
struct MacroDefinition {
    std::string name; ///< With its `?`.
    MacroKind kind = MacroKind::List;
    std::string text; ///< What follows the name in its command.

    bool operator==(const MacroDefinition&) const = default;
};

struct Macro : MacroDefinition {
    std::vector<std::string> values;

    /// The values are names from the log. They are never read as macros, operators or code.
    bool holdsLogText() const { return kind == MacroKind::Regex; }
};

/// Places in the table, and among that macro's values.
struct MacroChoice {
    std::size_t macro = 0;
    std::size_t value = 0;

    bool operator==(const MacroChoice&) const = default;
};

/// One of the formulas that a text stands for.
struct Expansion {
    std::string text;
    std::vector<MacroChoice> choices; ///< The one that varies slowest first.

    bool operator==(const Expansion&) const = default;
};

class MacroTable {
public:
    /// A macro that is defined again keeps its place in the order of definition.
    void define(Macro macro);
    const std::vector<Macro>& all() const { return macros_; }
    std::vector<MacroDefinition> definitions() const { return {macros_.begin(), macros_.end()}; }

    /// Every formula that the text stands for, in order. Throws a Failure on a cycle or past a
    /// limit.
    std::vector<Expansion> expansions(std::string_view text, const Job& job,
                                      bool isSentence = false) const;

    /// "?end = ship, ?n = 2"
    std::string describe(const Expansion& expansion) const;

    /// The longest name that occurs in the text, the earliest defined on a tie; or null.
    const Macro* firstToExpand(std::string_view text) const;

private:
    std::vector<Macro> macros_;
};

} // namespace dltl::core
