#include "expr/plain_functions.h"

#include "expr/collections.h"
#include "expr/comparison.h"
#include "log/display.h"
#include "log/plain_values.h"
#include "table/dates/dates.h"

namespace dltl::core {
namespace {

Value scalarOf(Value value) {
    if (!value.is(Value::Kind::Str))
        return value;
    if (const std::optional<Value> number = numberIn(value.text()))
        return *number;
    const std::optional<double> instant = readDate(value.text()).certain;
    return instant ? Value::ofFloat(*instant) : value;
}

Value truthOrNumberOf(Value value) {
    if (!value.is(Value::Kind::Str))
        return value;
    const std::optional<bool> truth = truthIn(value.text());
    return truth ? Value::ofBool(*truth) : numberIn(value.text()).value_or(value);
}

Value quantityOf(Value value) {
    return value.is(Value::Kind::Str) ? quantityIn(value.text()).value_or(value) : value;
}

bool plainlyEqual(Value a, Value b) {
    if (a.kind() == b.kind() && (a.is(Value::Kind::Tuple) || a.is(Value::Kind::List)))
        return std::ranges::equal(a.items(), b.items(), plainlyEqual);
    const auto read = a.is(Value::Kind::Bool) || b.is(Value::Kind::Bool) ? truthOrNumberOf
                      : a.isNumber() || b.isNumber()                     ? scalarOf
                                                                         : quantityOf;
    return equal(read(a), read(b));
}

Value findAmong(Arguments arguments, Context& context) {
    constexpr std::size_t mostScanned = 64;
    const Value item = arguments[0];
    const Value all = arguments[1];
    const Value found = contains(all, item, context);
    const Value scalar = scalarOf(item);
    if (found.isError() || found.isTruthy() || !all.hasItems() ||
        (!scalar.isNumber() && !item.hasItems()))
        return found;
    if (all.isSequence() || all.items().size() <= mostScanned)
        return Value::ofBool(std::ranges::any_of(
            iterate(all, context).items(), [&](Value each) { return plainlyEqual(item, each); }));
    return contains(all, item.isNumber() ? context.makeStr(numberText(item.real())) : scalar,
                    context);
}

Value roundAsMoney(Arguments arguments, Context& context) {
    constexpr std::int64_t mostDecimals = 99;
    const Value digits = arguments.size() > 1 ? arguments[1] : Value();
    std::array<Value, 2> settled = {arguments[0], digits};
    if (arguments[0].is(Value::Kind::Float) &&
        (digits.is(Value::Kind::None) || digits.isIntegral()) && digits.integer() >= 0 &&
        digits.integer() <= mostDecimals)
        settled[0] = Value::ofFloat(
            roundHalfAwayFromZero(arguments[0].real(), static_cast<int>(digits.integer())));
    return findFunction(builtinFunctions(), "round")->call(settled, context);
}

template <Value (*convert)(Value)>
Value converted(Arguments arguments, Context& /*context*/) {
    return convert(arguments[0]);
}

Value isNotNone(Value value) {
    return Value::ofBool(!value.is(Value::Kind::None));
}

} // namespace

const NativeFunction scalarInText{"scalar", 1, 1, converted<scalarOf>};
const NativeFunction truthInText{"truth", 1, 1, converted<truthOrNumberOf>};
const NativeFunction quantityInText{"quantity", 1, 1, converted<quantityOf>};
const NativeFunction isAmong{"among", 2, 2, findAmong};
const NativeFunction roundDecimal{"round", 1, 2, roundAsMoney};
const NativeFunction isRecorded{"recorded", 1, 1, converted<isNotNone>};

} // namespace dltl::core
