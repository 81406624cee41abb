// The methods of dictionaries, sets, tuples and lists.
#include "base/text.h"
#include "expr/collections.h"
#include "expr/comparison.h"
#include "expr/functions.h"

#include <algorithm>

namespace dltl::core {
namespace {

using ValueKind = Value::Kind;

Value get(Arguments arguments, Context& context) {
    if (!arguments[0].is(ValueKind::Dict))
        return noSuchMethod(arguments[0], "get", context);
    if (const Value fault = checkHashable(arguments[1], context); fault.isError())
        return fault;
    const Value* found = findInDict(arguments[0], arguments[1]);
    return found != nullptr ? *found : arguments.size() > 2 ? arguments[2] : Value();
}

// The compiler allows these two views only where the dictionary, or a list, is as good.
Value keys(Arguments arguments, Context& context) {
    return arguments[0].is(ValueKind::Dict) ? arguments[0]
                                            : noSuchMethod(arguments[0], "keys", context);
}

Value values(Arguments arguments, Context& context) {
    if (!arguments[0].is(ValueKind::Dict))
        return noSuchMethod(arguments[0], "values", context);
    std::vector<Value> items;
    for (std::size_t i = 1; i < arguments[0].items().size(); i += 2)
        items.push_back(arguments[0].items()[i]);
    return context.makeItems(ValueKind::List, items);
}

/// Applies `combine` to the receiver and to the argument as a set.
template <Value (*combine)(Value, Value, Context&)>
Value withSet(Arguments arguments, Context& context) {
    if (!arguments[0].is(ValueKind::Set))
        return context.raise(concat("AttributeError: ", typeName(arguments[0]), " is not a set"));
    const Value items = iterate(arguments[1], context);
    const Value other = items.isError() ? items : makeSet(items.items(), context);
    if (other.isError() && !items.isError())
        throwNeedsPython("a set method on unhashable items"); // It may stop before it meets them.
    return other.isError() ? other : combine(arguments[0], other, context);
}

template <Operator op>
Value combined(Value a, Value b, Context& context) {
    return combineSets(op, a, b, context);
}

template <Operator op>
Value compared(Value a, Value b, Context& context) {
    return compare(op, a, b, context);
}

Value disjoint(Value a, Value b, Context& context) {
    return Value::ofBool(!combineSets(Operator::BitAnd, a, b, context).isTruthy());
}

template <bool counts>
Value countOrIndex(Arguments arguments, Context& context) {
    const std::string_view name = counts ? "count" : "index";
    if (arguments[0].is(ValueKind::Str))
        return findFunction(stringMethods(), name)->call(arguments, context);
    if (!arguments[0].isSequence())
        return noSuchMethod(arguments[0], name, context);
    const std::span<const Value> items = arguments[0].items();
    const auto matches = [&](Value item) { return equal(item, arguments[1]); };
    if (counts)
        return Value::ofInt(std::ranges::count_if(items, matches));
    const auto found = std::ranges::find_if(items, matches);
    return found != items.end() ? Value::ofInt(found - items.begin())
                                : Value::ofError("ValueError: the item is not there");
}

constexpr auto containerMethodTable = std::to_array<NativeFunction>({
    {"count", 1, 1, countOrIndex<true>},
    {"difference", 1, 1, withSet<combined<Operator::Subtract>>},
    {"get", 1, 2, get},
    {"index", 1, 1, countOrIndex<false>},
    {"intersection", 1, 1, withSet<combined<Operator::BitAnd>>},
    {"isdisjoint", 1, 1, withSet<disjoint>},
    {"issubset", 1, 1, withSet<compared<Operator::LessEqual>>},
    {"issuperset", 1, 1, withSet<compared<Operator::GreaterEqual>>},
    {"keys", 0, 0, keys},
    {"symmetric_difference", 1, 1, withSet<combined<Operator::BitXor>>},
    {"union", 1, 1, withSet<combined<Operator::BitOr>>},
    {"values", 0, 0, values},
});

} // namespace

std::span<const NativeFunction> containerMethods() {
    return containerMethodTable;
}

bool lacksMethod(Value receiver, const NativeFunction& function) {
    const std::string_view name = function.name;
    const bool isOfStrings = findFunction(stringMethods(), name) != nullptr;
    if (findFunction(containerMethodTable, name) != &function)
        return isOfStrings && !receiver.is(ValueKind::Str);
    if (isOfStrings)
        return !receiver.is(ValueKind::Str) && !receiver.isSequence();
    return !receiver.is(name == "get" || name == "keys" || name == "values" ? ValueKind::Dict
                                                                            : ValueKind::Set);
}

Value noSuchMethod(Value receiver, std::string_view name, Context& context) {
    return context.raise(concat("AttributeError: ", typeName(receiver), " has no method ", name));
}

} // namespace dltl::core
