// Python's arithmetic and bitwise operators, on every type that has them.
#pragma once

#include "base/decimals.h"
#include "expr/context.h"
#include "expr/operator.h"

namespace dltl::core {

Value applyUnary(Operator op, Value operand, Context& context);
Value applyBinary(Operator op, Value a, Value b, Context& context);
/// The same, with the result that decimal arithmetic has.
Value applyToDecimals(Operator op, Value a, Value b, const Rounding& rounding, Context& context);

} // namespace dltl::core
