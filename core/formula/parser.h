// From the text of a formula to its tree. Data expressions stay text here; core/expr reads them.
#pragma once

#include "formula/formula.h"

namespace dltl::core {

struct ParsedFormula {
    FormulaPtr formula;
    std::vector<Diagnostic> warnings;
};

/// Throws a Failure whose span points into `text`.
ParsedFormula parseFormula(std::string_view text);

} // namespace dltl::core
