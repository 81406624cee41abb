// From a tree back to text.
#pragma once

#include "formula/formula.h"

namespace dltl::core {

/// Text that parses to the same meaning, with every nested binary operator in parentheses.
std::string printFormula(const Formula& formula);

} // namespace dltl::core
