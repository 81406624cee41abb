// Python's arithmetic and bitwise operators, on every type that has them.
#pragma once

#include "expr/context.h"
#include "expr/operator.h"

namespace dltl::core {

Value applyUnary(Operator op, Value operand, Context& context);
Value applyBinary(Operator op, Value a, Value b, Context& context);

} // namespace dltl::core
