#include "expr/arithmetic.h"

#include "base/text.h"
#include "expr/collections.h"

#include <cmath>
#include <limits>

namespace dltl::core {
namespace {

using ValueKind = Value::Kind;
using Int = std::int64_t;

Value divisionByZero() {
    return Value::ofError("ZeroDivisionError: division by zero");
}

Value unsupported(Operator op, Value a, Value b, Context& context) {
    return context.raise(concat("TypeError: cannot apply ", symbolOf(op), " to ", typeName(a),
                                " and ", typeName(b)));
}

Int checked(Operator op, Int a, Int b) {
    Int result = 0;
    if (op == Operator::Add        ? __builtin_add_overflow(a, b, &result)
        : op == Operator::Subtract ? __builtin_sub_overflow(a, b, &result)
                                   : __builtin_mul_overflow(a, b, &result))
        throwIntegerTooLarge();
    return result;
}

Int integerPower(Int base, Int exponent) {
    if (exponent == 0)
        return 1;
    const Int half = integerPower(base, exponent / 2);
    return checked(Operator::Multiply, checked(Operator::Multiply, half, half),
                   exponent % 2 == 1 ? base : 1);
}

Value floatPower(double base, double exponent) {
    const bool areFinite = std::isfinite(base) && std::isfinite(exponent);
    if (areFinite && base == 0 && exponent < 0)
        return divisionByZero();
    if (areFinite && base < 0 && exponent != std::floor(exponent))
        throwNeedsPython("a complex number");
    const double result = std::pow(base, exponent);
    if (areFinite && std::isinf(result))
        return Value::ofError("OverflowError: the power is too large");
    return Value::ofFloat(result);
}

/// The remainder takes the divisor's sign, and the quotient is the whole number that goes with it.
Value floatFloorDivision(Operator op, double a, double b) {
    const double truncated = std::fmod(a, b);
    const bool signsDiffer = truncated != 0 && (truncated < 0) != (b < 0);
    if (op == Operator::Modulo)
        return Value::ofFloat(signsDiffer      ? truncated + b
                              : truncated != 0 ? truncated
                                               : std::copysign(0.0, b));
    const double quotient = (a - truncated) / b - (signsDiffer ? 1 : 0);
    if (quotient == 0)
        return Value::ofFloat(std::copysign(0.0, a / b));
    const double below = std::floor(quotient);
    return Value::ofFloat(quotient - below > 0.5 ? below + 1 : below);
}

Value applyToFloats(Operator op, Value left, Value right, Context& context) {
    const double a = left.real();
    const double b = right.real();
    switch (op) {
    case Operator::Add:
        return Value::ofFloat(a + b);
    case Operator::Subtract:
        return Value::ofFloat(a - b);
    case Operator::Multiply:
        return Value::ofFloat(a * b);
    case Operator::Divide:
        return b == 0 ? divisionByZero() : Value::ofFloat(a / b);
    case Operator::FloorDivide:
    case Operator::Modulo:
        return b == 0 ? divisionByZero() : floatFloorDivision(op, a, b);
    case Operator::Power:
        return floatPower(a, b);
    default:
        return unsupported(op, left, right, context);
    }
}

Value integerDivision(Operator op, Int a, Int b) {
    if (b == 0)
        return divisionByZero();
    if (op == Operator::Divide) {
        if (!Value::ofInt(a).isExactAsFloat() || !Value::ofInt(b).isExactAsFloat())
            throwNeedsPython("dividing integers beyond 53 bits");
        return Value::ofFloat(static_cast<double>(a) / static_cast<double>(b));
    }
    if (b == -1) // The one divisor with which C++ can overflow.
        return Value::ofInt(op == Operator::Modulo ? 0 : checked(Operator::Subtract, 0, a));
    const bool roundsDown = a % b != 0 && (a < 0) != (b < 0);
    return Value::ofInt(op == Operator::Modulo ? a % b + (roundsDown ? b : 0)
                                               : a / b - (roundsDown ? 1 : 0));
}

Value shift(Operator op, Int value, Int count) {
    if (count < 0)
        return Value::ofError("ValueError: cannot shift by a negative count");
    if (op == Operator::ShiftRight)
        return Value::ofInt(value >> std::min<Int>(count, std::numeric_limits<Int>::digits));
    return Value::ofInt(value == 0 ? 0
                                   : checked(Operator::Multiply, value, integerPower(2, count)));
}

Value applyToIntegers(Operator op, Value left, Value right) {
    const Int a = left.integer();
    const Int b = right.integer();
    switch (op) {
    case Operator::Add:
    case Operator::Subtract:
    case Operator::Multiply:
        return Value::ofInt(checked(op, a, b));
    case Operator::Divide:
    case Operator::FloorDivide:
    case Operator::Modulo:
        return integerDivision(op, a, b);
    case Operator::Power:
        return b < 0 ? floatPower(left.real(), right.real()) : Value::ofInt(integerPower(a, b));
    case Operator::ShiftLeft:
    case Operator::ShiftRight:
        return shift(op, a, b);
    default:
        const Int bits = op == Operator::BitAnd ? a & b : op == Operator::BitOr ? a | b : a ^ b;
        return left.is(ValueKind::Bool) && right.is(ValueKind::Bool) ? Value::ofBool(bits != 0)
                                                                     : Value::ofInt(bits);
    }
}

/// `(a + b) * times`, for any container of characters or items.
template <typename Out, typename View>
Out repeated(View a, View b, Int times) {
    const std::size_t once = a.size() + b.size();
    Out out;
    for (Int i = 0; once > 0 && i < times; ++i) {
        out.insert(out.end(), a.begin(), a.end());
        out.insert(out.end(), b.begin(), b.end());
    }
    return out;
}

Value concatenate(Value a, Value b, Int times, Context& context) {
    checkComputedSize(static_cast<double>(deepBytes(a) + deepBytes(b)) *
                      static_cast<double>(times));
    if (a.is(ValueKind::Str))
        return context.makeStr(repeated<std::string>(a.text(), b.text(), times));
    return context.makeItems(a.kind(), repeated<std::vector<Value>>(a.items(), b.items(), times));
}

Value applyToContainers(Operator op, Value a, Value b, Context& context) {
    const bool sameKind = a.kind() == b.kind();
    if (op == Operator::Add && sameKind && a.isSequence())
        return concatenate(a, b, 1, context);
    if (op == Operator::Multiply && a.isSequence() && b.isIntegral())
        return concatenate(a, Value::ofStr({}), b.integer(), context);
    if (op == Operator::Multiply && b.isSequence() && a.isIntegral())
        return concatenate(b, Value::ofStr({}), a.integer(), context);
    if (op == Operator::Modulo && a.is(ValueKind::Str))
        throwNeedsPython("formatting a string with %");
    if (op == Operator::BitOr && sameKind && a.is(ValueKind::Dict))
        return makeDict(repeated<std::vector<Value>>(a.items(), b.items(), 1), context);
    const bool isSetOperator = op == Operator::BitAnd || op == Operator::BitOr ||
                               op == Operator::BitXor || op == Operator::Subtract;
    if (isSetOperator && sameKind && a.is(ValueKind::Set))
        return combineSets(op, a, b, context);
    return unsupported(op, a, b, context);
}

} // namespace

Value applyUnary(Operator op, Value operand, Context& context) {
    if (operand.isIntegral()) {
        const Int value = operand.integer();
        return Value::ofInt(op == Operator::Negate   ? checked(Operator::Subtract, 0, value)
                            : op == Operator::Invert ? ~value
                                                     : value);
    }
    if (operand.is(ValueKind::Float) && op != Operator::Invert)
        return op == Operator::Negate ? Value::ofFloat(-operand.real()) : operand;
    return context.raise(
        concat("TypeError: cannot apply ", symbolOf(op), " to ", typeName(operand)));
}

Value applyBinary(Operator op, Value a, Value b, Context& context) {
    if (a.isIntegral() && b.isIntegral())
        return applyToIntegers(op, a, b);
    if (a.isNumber() && b.isNumber())
        return applyToFloats(op, a, b, context);
    return applyToContainers(op, a, b, context);
}

Value applyToDecimals(Operator op, Value a, Value b, const Rounding& rounding, Context& context) {
    // A remainder jumps, so it cannot be mended afterwards: 0.3 % 0.1 is nearly 0.1.
    if ((op == Operator::FloorDivide || op == Operator::Modulo) && a.isNumber() && b.isNumber() &&
        b.isTruthy() && !(a.isIntegral() && b.isIntegral())) {
        const std::optional<double> dividend = rounding.unitsOf(a.real());
        const std::optional<double> divisor = rounding.unitsOf(b.real());
        if (dividend && divisor)
            return Value::ofFloat(floatFloorDivision(op, *dividend, *divisor).real() /
                                  (op == Operator::Modulo ? rounding.scale() : 1));
    }
    const Value result = applyBinary(op, a, b, context);
    return result.is(ValueKind::Float) ? Value::ofFloat(rounding(result.real())) : result;
}

} // namespace dltl::core
