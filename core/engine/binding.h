// A formula whose atoms and data expressions have been looked up in one log. Both engines start
// from this.
#pragma once

#include "expr/expression.h"

#include <unordered_map>

namespace dltl::core {

struct BoundFormula {
    FormulaPtr formula;
    std::unordered_map<const Formula*, AtomId> atoms; ///< Without those that the log lacks.
    std::unordered_map<const Formula*, ExpressionPtr> expressions;
};

/// Throws a Failure if a data expression cannot be read or run.
BoundFormula bindFormula(FormulaPtr formula, const EventLog& log, PropositionSupplier* supplier,
                         std::vector<Diagnostic>& warnings);

} // namespace dltl::core
