// Evaluates a data expression for the events in `context.bindings`.
#pragma once

#include "expr/expression.h"

namespace dltl::core {

/// The value, or an Error value where Python would raise. It lives until the context releases its
/// values. Throws a Failure where only Python could tell.
Value evaluate(const Expression& expression, Context& context);

/// The same for a whole expression, written at `span`, where a Failure then points. It releases the
/// values computed before.
Value evaluateAt(Span span, const Expression& expression, Context& context);

/// The same for a condition, of whose value only the truth counts. Except on a .mod log, an Error
/// means unknown, and spreads through `and`, `or` and `not` as in Kleene's logic.
Value evaluateCondition(Span span, const Expression& condition, Context& context);

} // namespace dltl::core
