#include "expr/comparison.h"

#include "base/text.h"
#include "expr/collections.h"

#include <algorithm>
#include <cmath>
#include <compare>

namespace dltl::core {
namespace {

using ValueKind = Value::Kind;

constexpr double twoToThe63 = 0x1p63;

/// Exact, where converting the integer to a double would round.
std::partial_ordering orderOfMixed(std::int64_t integer, double real) {
    if (std::isnan(real) || real >= twoToThe63 || real < -twoToThe63)
        return 0.0 <=> real;
    const auto whole = static_cast<std::int64_t>(real);
    if (integer != whole)
        return integer <=> whole;
    return 0.0 <=> real - static_cast<double>(whole);
}

std::partial_ordering orderOfNumbers(Value a, Value b) {
    if (a.isIntegral())
        return b.isIntegral() ? a.integer() <=> b.integer() : orderOfMixed(a.integer(), b.real());
    if (!b.isIntegral())
        return a.real() <=> b.real();
    const std::partial_ordering reversed = orderOfMixed(b.integer(), a.real());
    return std::is_lt(reversed)   ? std::partial_ordering::greater
           : std::is_gt(reversed) ? std::partial_ordering::less
                                  : reversed;
}

bool holds(Operator op, std::partial_ordering order) {
    if (order == std::partial_ordering::unordered)
        return false;
    return compareAs(op, std::is_lt(order) ? -1 : std::is_gt(order) ? 1 : 0, 0);
}

bool equalDictionaries(Value a, Value b) {
    for (std::size_t i = 0; i < a.items().size(); i += 2) {
        const Value* other = findInDict(b, a.items()[i]);
        if (other == nullptr || !equal(a.items()[i + 1], *other))
            return false;
    }
    return true;
}

Value orderSets(Operator op, Value a, Value b) {
    if (op == Operator::Greater || op == Operator::GreaterEqual)
        std::swap(a, b);
    const bool isStrict = op == Operator::Less || op == Operator::Greater;
    return Value::ofBool(isSubset(a, b) && (!isStrict || a.items().size() < b.items().size()));
}

Value order(Operator op, Value a, Value b, Context& context) {
    if (a.isNumber() && b.isNumber())
        return Value::ofBool(holds(op, orderOfNumbers(a, b)));
    if (a.is(ValueKind::Str) && b.is(ValueKind::Str))
        return Value::ofBool(compareAs(op, a.text(), b.text()));
    if (a.is(ValueKind::Set) && b.is(ValueKind::Set))
        return orderSets(op, a, b);
    if (a.kind() == b.kind() && (a.is(ValueKind::Tuple) || a.is(ValueKind::List))) {
        const auto [left, right] = std::ranges::mismatch(a.items(), b.items(), equal);
        if (left != a.items().end() && right != b.items().end())
            return order(op, *left, *right, context);
        return Value::ofBool(compareAs(op, a.items().size(), b.items().size()));
    }
    return context.raise(concat("TypeError: cannot compare ", typeName(a), " and ", typeName(b),
                                " with ", symbolOf(op)));
}

bool isNan(Value value) {
    return value.is(ValueKind::Float) && std::isnan(value.real());
}

template <typename T>
void appendBytes(std::string& key, ValueKind kind, T value) {
    key += static_cast<char>(kind);
    key.append(reinterpret_cast<const char*>(&value), sizeof value);
}

} // namespace

bool equal(Value a, Value b) {
    if (a.isNumber() && b.isNumber())
        return std::is_eq(orderOfNumbers(a, b));
    if (a.kind() != b.kind())
        return false;
    if (a.is(ValueKind::Str))
        return a.text() == b.text();
    if (!a.hasItems())
        return a.is(ValueKind::None);
    if (a.items().size() != b.items().size())
        return false;
    return a.is(ValueKind::Dict) ? equalDictionaries(a, b)
                                 : std::ranges::equal(a.items(), b.items(), equal);
}

Value compare(Operator op, Value a, Value b, Context& context) {
    switch (op) {
    case Operator::Equal:
    case Operator::NotEqual:
        return Value::ofBool(equal(a, b) == (op == Operator::Equal));
    case Operator::Is:
    case Operator::IsNot:
        // The compiler lets `is` through only beside None, True or False.
        return Value::ofBool((a.kind() == b.kind() && equal(a, b)) == (op == Operator::Is));
    case Operator::In:
    case Operator::NotIn: {
        const Value found = contains(b, a, context);
        return found.isError() ? found : Value::ofBool(found.isTruthy() == (op == Operator::In));
    }
    default:
        return order(op, a, b, context);
    }
}

bool sortsBefore(Value a, Value b) {
    if (a.isNumber() && b.isNumber())
        return isNan(b) ? !isNan(a) : std::is_lt(orderOfNumbers(a, b));
    if (a.kind() != b.kind())
        return a.kind() < b.kind();
    if (a.is(ValueKind::Str))
        return a.text() < b.text();
    return a.hasItems() && std::ranges::lexicographical_compare(a.items(), b.items(), sortsBefore);
}

bool appendEqualityKey(Value value, std::string& key) {
    if (value.isNumber()) {
        const double real = value.real();
        if (value.isIntegral())
            appendBytes(key, ValueKind::Int, value.integer());
        else if (real >= -twoToThe63 && real < twoToThe63 && real == std::trunc(real))
            appendBytes(key, ValueKind::Int, static_cast<std::int64_t>(real));
        else
            appendBytes(key, ValueKind::Float, real);
        return !std::isnan(real);
    }
    if (!value.hasItems()) {
        appendIdentityKey(value, key);
        return true;
    }
    const std::span<const Value> items = value.items();
    appendBytes(key, value.kind(), static_cast<std::uint32_t>(items.size()));
    if (!value.is(ValueKind::Dict))
        return std::ranges::all_of(items, [&](Value item) { return appendEqualityKey(item, key); });

    std::vector<std::string> entries(items.size() / 2);
    for (std::size_t i = 0; i < items.size(); ++i)
        if (!appendEqualityKey(items[i], entries[i / 2]))
            return false;
    std::sort(entries.begin(), entries.end());
    key += join(entries, "");
    return true;
}

void appendIdentityKey(Value value, std::string& key) {
    if (value.is(ValueKind::Float)) {
        appendBytes(key, value.kind(), value.real());
    } else if (value.is(ValueKind::Str) || value.isError()) {
        appendBytes(key, value.kind(), static_cast<std::uint32_t>(value.text().size()));
        key += value.text();
    } else if (value.hasItems()) {
        appendBytes(key, value.kind(), static_cast<std::uint32_t>(value.items().size()));
        for (const Value item : value.items())
            appendIdentityKey(item, key);
    } else {
        appendBytes(key, value.kind(), value.integer());
    }
}

} // namespace dltl::core
