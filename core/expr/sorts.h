// What can be told of an expression's value before the check.
#pragma once

#include "expr/expression.h"

namespace dltl::core {

enum class Sort {
    Number,
    Date,
    Truth,
    Literal,  ///< Quoted text, which takes the type of what it meets.
    Cells,    ///< A column of text, or of several types.
    Spelling, ///< Text that the expression itself made, as with `str`.
    Collection,
    None,
    Unknown,
};

constexpr bool isScalar(Sort sort) {
    return sort <= Sort::Truth;
}

Sort sortOf(const Expression& expression, const EventLog& log);

/// Of the number that it gives; nothing if that must not be rounded, as a time need not.
std::optional<Decimals> decimalsOf(const Expression& expression, const EventLog& log);

/// What makes the result of a Binary node exact.
Rounding roundingOf(const Expression& binary, const EventLog& log);

} // namespace dltl::core
