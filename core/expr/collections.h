// Strings, tuples, lists, sets and dictionaries as containers. A fault gives an Error value.
#pragma once

#include "expr/context.h"
#include "expr/operator.h"

namespace dltl::core {

Value makeSet(std::span<const Value> items, Context& context);
Value makeDict(std::span<const Value> keysAndValues, Context& context);

/// The items that iterating over the value gives, as a List.
Value iterate(Value value, Context& context);

/// None if the value can be a key or a member of a set, else the Error.
Value checkHashable(Value value, Context& context);

const Value* findInDict(Value dict, Value key);
bool isSubset(Value a, Value b);

/// `a op b` for BitAnd, BitOr, BitXor and Subtract.
Value combineSets(Operator op, Value a, Value b, Context& context);

Value contains(Value container, Value item, Context& context);
Value itemAt(Value container, Value index, Context& context);
Value slice(Value sequence, Value start, Value stop, Value step, Context& context);

} // namespace dltl::core
