// The sub-formulas of a formula as a numbered list, for views that show each of them.
#pragma once

#include "formula/formula.h"

namespace dltl::core {

struct Part {
    FormulaPtr formula;
    std::size_t parent = 0; ///< The whole formula is its own parent.
    std::vector<std::size_t> children;
    /// The free variables for which an event must be chosen before the part has a value. Any other
    /// is bound just above the part, and so stands for the event at which the part is evaluated.
    VariableSet variablesToPin = 0;
};

/// The whole formula first, and each part before those inside it.
std::vector<Part> outlineOf(const FormulaPtr& formula);

/// "x", "x and y"
std::string variableNames(VariableSet variables);

} // namespace dltl::core
