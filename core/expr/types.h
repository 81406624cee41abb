// On XES and CSV logs, a value is compared as what it plainly is. Each operand is converted on its
// own, by a table if it is a column, so that the planner and the partner index see the usual
// shapes.
#pragma once

#include "expr/expression.h"

namespace dltl::core {

/// The node, with its operands read as it needs them and its arithmetic made decimal. The operands
/// have been through this already. Throws a Failure if they can never fit.
Expression withPlainTypes(Expression node, const EventLog& log);

/// The same for a value of which only the truth counts.
ExpressionPtr asPlainTruth(const ExpressionPtr& condition, const EventLog& log);

} // namespace dltl::core
