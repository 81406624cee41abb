#include "engine/spread.h"

#include <cmath>

namespace dltl::core {
namespace {

constexpr Spread unknown{Spread::other};

/// What the values that are not numbers turn into under arithmetic.
Spread::Sorts oddResults(const Spread& operands) {
    return (operands.sorts & Spread::nan) |
           (operands.has(Spread::none | Spread::error) ? Spread::error : 0);
}

std::pair<double, double> boundsOf(Operator op, const Spread& a, const Spread& b) {
    switch (op) {
    case Operator::Add:
        return {a.low + b.low, a.high + b.high};
    case Operator::Subtract:
        return {a.low - b.high, a.high - b.low};
    case Operator::Multiply:
        return std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
    default:
        return std::minmax({a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high});
    }
}

Possibilities outcomesIf(bool canBeTrue, bool canBeFalse) {
    return (canBeTrue ? mayBeTrue : 0) | (canBeFalse ? mayBeFalse : 0);
}

Possibilities compareRanges(Operator op, const Spread& a, const Spread& b) {
    switch (op) {
    case Operator::Less:
        return outcomesIf(a.low < b.high, a.high >= b.low);
    case Operator::LessEqual:
        return outcomesIf(a.low <= b.high, a.high > b.low);
    case Operator::Greater:
        return outcomesIf(a.high > b.low, a.low <= b.high);
    case Operator::GreaterEqual:
        return outcomesIf(a.high >= b.low, a.low < b.high);
    default:
        const bool canMeet = a.low <= b.high && b.low <= a.high;
        const bool canDiffer = a.low < b.high || b.low < a.high;
        return op == Operator::Equal ? outcomesIf(canMeet, canDiffer)
                                     : outcomesIf(canDiffer, canMeet);
    }
}

} // namespace

Spread Spread::of(Value value) {
    if (value.isExactAsFloat() && std::isfinite(value.real()))
        return point(value.isIntegral() ? number | integer : number, value.real());
    if (value.is(Value::Kind::Float) && std::isnan(value.real()))
        return {nan};
    return {value.is(Value::Kind::None) ? none : value.isError() ? error : other};
}

void applyToSpreads(Operator op, const Spread& a, const Spread& b, Spread& result) {
    const Spread both{static_cast<Spread::Sorts>(a.sorts | b.sorts)};
    if (both.has(Spread::other | Spread::text) ||
        (op == Operator::Divide && b.low <= 0 && b.high >= 0)) {
        result = unknown;
    } else if (!a.has(Spread::number) || !b.has(Spread::number)) {
        result = {oddResults(both)};
    } else {
        const auto [low, high] = boundsOf(op, a, b);
        const bool isInteger =
            a.has(Spread::integer) && b.has(Spread::integer) && op != Operator::Divide;
        const double limit = isInteger ? 0x1p53 : std::numeric_limits<double>::infinity();
        const Spread::Sorts numbers = Spread::number | (isInteger ? Spread::integer : 0);
        result = {low <= -limit || high >= limit ? Spread::other
                                                 : Spread::Sorts(oddResults(both) | numbers),
                  low, high};
    }
}

Spread absoluteOf(const Spread& a) {
    if (a.has(Spread::other | Spread::text))
        return unknown;
    if (!a.has(Spread::number))
        return {oddResults(a)};
    return {
        static_cast<Spread::Sorts>(oddResults(a) | (a.sorts & (Spread::number | Spread::integer))),
        std::max({0.0, a.low, -a.high}), std::max(-a.low, a.high)};
}

Spread extremeOf(Operator op, const Spread& a, const Spread& b) {
    const Spread both{static_cast<Spread::Sorts>(a.sorts | b.sorts)};
    if (both.has(Spread::other | Spread::text | Spread::nan)) // With a NaN, their order decides.
        return unknown;
    if (!a.has(Spread::number) || !b.has(Spread::number))
        return {oddResults(both)};
    const auto pick = [&](double x, double y) {
        return op == Operator::Greater ? std::max(x, y) : std::min(x, y);
    };
    return {static_cast<Spread::Sorts>(oddResults(both) |
                                       (both.sorts & (Spread::number | Spread::integer))),
            pick(a.low, b.low), pick(a.high, b.high)};
}

Possibilities compareSpreads(Operator op, const Spread& a, const Spread& b) {
    const Spread both{static_cast<Spread::Sorts>(a.sorts | b.sorts)};
    const bool isOrder = !isEquality(op);
    if (both.has(Spread::other))
        return anyPossibility;

    Possibilities outcomes = both.has(Spread::error) ? mayRaise : 0;
    if (both.has(Spread::none))
        outcomes |= isOrder ? mayRaise : mayBeTrue | mayBeFalse;
    if (both.has(Spread::nan))
        outcomes |= outcomeOf(op == Operator::NotEqual);
    // Only an order gives ranks to strings.
    if (both.has(Spread::text) && both.has(Spread::number | Spread::nan))
        outcomes |= mayRaise;
    if ((a.sorts & b.sorts & (Spread::number | Spread::text)) != 0)
        outcomes |= compareRanges(op, a, b);
    return outcomes;
}

} // namespace dltl::core
