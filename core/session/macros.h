// Macros, and the formulas that a text expands to.
#pragma once

#include "base/job.h"

#include <string>
#include <string_view>
#include <vector>

namespace dltl::core {

struct Macro {
    std::string name; ///< With its `?`.
    std::vector<std::string> values;
    /// The values are names from the log. They are never read as macros, operators or code.
    bool holdsLogText = false;
};

class MacroTable {
public:
    /// A macro that is defined again keeps its place in the order of definition.
    void define(Macro macro);
    const std::vector<Macro>& all() const { return macros_; }

    /// Every formula that the text stands for, in order. Throws a Failure on a cycle or past a
    /// limit.
    std::vector<std::string> expand(std::string_view text, const Job& job) const;

    /// The longest name that occurs in the text, the earliest defined on a tie; or null.
    const Macro* firstToExpand(std::string_view text) const;

private:
    std::vector<Macro> macros_;
};

} // namespace dltl::core
