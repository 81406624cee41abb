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

/// The parts of `WHERE (scope) body`. In each, spaces stand for the rest, so that spans still hold.
struct ScopedText {
    std::string scope; ///< Empty if the text has none.
    std::string body;
};

/// A text that is malformed is all body.
ScopedText splitScope(std::string_view text);

} // namespace dltl::core
