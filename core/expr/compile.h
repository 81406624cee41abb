// From the text of a data expression to an Expression over one log.
#pragma once

#include "expr/expression.h"

namespace dltl::core {

enum class Caution {
    Bold, ///< Natively wherever the syntax allows, which a value such as a huge integer may upset.
    Wary, ///< Python gets each condition that computes anything; `and`, `or` and `not` stay native.
};

/// Compiles a formula node of kind Data. What does not run natively goes to `supplier`, which may
/// be null; if nobody takes it, that is a Failure, as a syntax error is. The spans of failures and
/// of added warnings point into the formula.
ExpressionPtr compileExpression(const Formula& data, const EventLog& log,
                                const PropositionSupplier* supplier,
                                std::vector<Diagnostic>& warnings, Caution caution = Caution::Bold);

} // namespace dltl::core
