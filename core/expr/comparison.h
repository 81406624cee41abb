// Python's equality, order and membership.
#pragma once

#include "expr/context.h"
#include "expr/operator.h"

namespace dltl::core {

/// `a == b`. NaN equals nothing, inside containers too.
bool equal(Value a, Value b);

/// `a op b` for a comparison operator: a Bool, or an Error.
Value compare(Operator op, Value a, Value b, Context& context);

/// `a op b` in C++, for a relational operator.
template <typename T>
bool compareAs(Operator op, const T& a, const T& b) {
    switch (op) {
    case Operator::Equal:
        return a == b;
    case Operator::NotEqual:
        return a != b;
    case Operator::Less:
        return a < b;
    case Operator::LessEqual:
        return a <= b;
    case Operator::Greater:
        return a > b;
    default:
        return a >= b;
    }
}

/// A total order on hashable values, in which equal values tie. It keeps sets canonical.
bool sortsBefore(Value a, Value b);

/// Appends bytes that two values share exactly when they are equal. False if the value equals
/// nothing, as NaN does.
bool appendEqualityKey(Value value, std::string& key);

/// Appends bytes that two values share only when nothing can tell them apart: 1 and 1.0 differ.
void appendIdentityKey(Value value, std::string& key);

} // namespace dltl::core
