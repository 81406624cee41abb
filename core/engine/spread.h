// Interval arithmetic over sets of Python values, to rule out many candidates at once.
//
// Rounded addition, subtraction, multiplication and division are monotonic. So doing the user's
// own operations on the ends of intervals bounds the results exactly, with no algebra that floating
// point would not bear out.
#pragma once

#include "expr/operator.h"
#include "table/value.h"

#include <algorithm>
#include <limits>

namespace dltl::core {

/// Which results a test may have, as bits.
using Possibilities = std::uint8_t;
inline constexpr Possibilities mayBeTrue = 1;
inline constexpr Possibilities mayBeFalse = 2;
inline constexpr Possibilities mayRaise = 4;
inline constexpr Possibilities anyPossibility = mayBeTrue | mayBeFalse | mayRaise;

constexpr Possibilities outcomeOf(bool truth) {
    return truth ? mayBeTrue : mayBeFalse;
}

/// A superset of some values.
struct Spread {
    using Sorts = std::uint8_t;
    static constexpr Sorts number = 1;  ///< Finite, from `low` to `high`.
    static constexpr Sorts integer = 2; ///< Some of those numbers are integers, which do not round.
    static constexpr Sorts text = 4;    ///< Strings whose ranks are from `low` to `high`.
    static constexpr Sorts nan = 8;
    static constexpr Sorts none = 16;
    static constexpr Sorts error = 32;
    static constexpr Sorts other = 64; ///< Nothing can be said.

    Sorts sorts = 0;
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();

    static Spread of(Value value);
    static Spread point(Sorts sort, double at) { return {sort, at, at}; }

    bool has(Sorts any) const { return (sorts & any) != 0; }

    Spread joined(const Spread& that) const {
        return {static_cast<Sorts>(sorts | that.sorts), std::min(low, that.low),
                std::max(high, that.high)};
    }
};

/// For Add, Subtract, Multiply and Divide. It writes in place, because copying a fresh Spread
/// stalls the processor for longer than the arithmetic takes.
void applyToSpreads(Operator op, const Spread& a, const Spread& b, Spread& result);
Spread absoluteOf(const Spread& a);
/// `max` for Greater, and `min` for Less.
Spread extremeOf(Operator op, const Spread& a, const Spread& b);
/// For a relational operator.
Possibilities compareSpreads(Operator op, const Spread& a, const Spread& b);

} // namespace dltl::core
