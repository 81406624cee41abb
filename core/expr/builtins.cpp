// abs, len, int, float, str and the other built-in functions.
#include "base/number_text.h"
#include "base/ranges.h"
#include "base/text.h"
#include "expr/arithmetic.h"
#include "expr/collections.h"
#include "expr/comparison.h"
#include "expr/functions.h"

#include <QChar>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace dltl::core {
namespace {

using ValueKind = Value::Kind;

Value wrongType(std::string_view function, Value value, Context& context) {
    return context.raise(concat("TypeError: ", function, "() cannot take ", typeName(value)));
}

Value absolute(Arguments arguments, Context& context) {
    const Value value = arguments[0];
    if (value.is(ValueKind::Float))
        return Value::ofFloat(std::abs(value.real()));
    if (!value.isIntegral())
        return wrongType("abs", value, context);
    return applyUnary(value.integer() < 0 ? Operator::Negate : Operator::Plus, value, context);
}

Value length(Arguments arguments, Context& context) {
    const Value value = arguments[0];
    if (value.is(ValueKind::Str))
        return Value::ofSize(characterCount(value.text()));
    if (!value.hasItems())
        return wrongType("len", value, context);
    return Value::ofSize(value.items().size() / (value.is(ValueKind::Dict) ? 2 : 1));
}

/// Trimmed, and with the digits of other scripts as ASCII, since Python reads those too.
std::string numeral(std::string_view text) {
    std::u32string characters = toCodePoints(trimmed(text));
    for (char32_t& c : characters)
        if (QChar::isDigit(c))
            c = U'0' + QChar::digitValue(c);
    return toUtf8(characters);
}

Value truncated(double number) {
    if (std::isnan(number))
        return Value::ofError("ValueError: nan is no integer");
    if (std::isinf(number))
        return Value::ofError("OverflowError: infinity is no integer");
    if (number >= 0x1p63 || number < -0x1p63)
        throwIntegerTooLarge();
    return Value::ofInt(static_cast<std::int64_t>(number));
}

Value parseInteger(Value text, Context& context) {
    std::string digits = withoutDigitSeparators(numeral(text.text())).value_or("");
    if (digits.size() > 1 && digits[0] == '+' && isAsciiDigit(digits[1]))
        digits.erase(0, 1);
    std::int64_t number = 0;
    const char* const end = digits.data() + digits.size();
    const auto result = std::from_chars(digits.data(), end, number);
    if (result.ptr != end || result.ec == std::errc::invalid_argument)
        return context.raise(concat("ValueError: ", repr(text), " is not an integer"));
    if (result.ec != std::errc())
        throwIntegerTooLarge();
    return Value::ofInt(number);
}

Value toInt(Arguments arguments, Context& context) {
    const Value value = arguments.empty() ? Value::ofInt(0) : arguments[0];
    if (value.isIntegral())
        return Value::ofInt(value.integer());
    if (value.is(ValueKind::Float))
        return truncated(value.real());
    return value.is(ValueKind::Str) ? parseInteger(value, context)
                                    : wrongType("int", value, context);
}

Value toFloat(Arguments arguments, Context& context) {
    const Value value = arguments.empty() ? Value::ofInt(0) : arguments[0];
    if (value.isNumber())
        return Value::ofFloat(value.real());
    if (!value.is(ValueKind::Str))
        return wrongType("float", value, context);
    const std::optional<double> number = parseFloat(numeral(value.text()));
    return number ? Value::ofFloat(*number)
                  : context.raise(concat("ValueError: ", repr(value), " is not a number"));
}

Value toStr(Arguments arguments, Context& context) {
    if (arguments.empty())
        return Value::ofStr({});
    return arguments[0].is(ValueKind::Str) ? arguments[0] : context.makeStr(repr(arguments[0]));
}

Value toBool(Arguments arguments, Context& /*context*/) {
    return Value::ofBool(!arguments.empty() && arguments[0].isTruthy());
}

template <ValueKind kind>
Value toContainer(Arguments arguments, Context& context) {
    const Value items = iterate(arguments.empty() ? Value::ofStr({}) : arguments[0], context);
    if (items.isError())
        return items;
    return kind == ValueKind::Set ? makeSet(items.items(), context)
                                  : Value::ofItems(kind, items.items());
}

template <Operator replacesIf>
Value extreme(Arguments arguments, Context& context) {
    const Value items = arguments.size() == 1 ? iterate(arguments[0], context)
                                              : Value::ofItems(ValueKind::List, arguments);
    if (items.isError())
        return items;
    if (items.items().empty())
        return Value::ofError("ValueError: min() and max() need at least one item");
    Value best = items.items().front();
    for (const Value item : items.items().subspan(1)) {
        const Value isBetter = compare(replacesIf, item, best, context);
        if (isBetter.isError())
            return isBetter;
        if (isBetter.isTruthy())
            best = item;
    }
    return best;
}

template <bool decisive>
Value anyOrAll(Arguments arguments, Context& context) {
    const Value items = iterate(arguments[0], context);
    if (items.isError())
        return items;
    const bool found =
        std::ranges::any_of(items.items(), [](Value item) { return item.isTruthy() == decisive; });
    return Value::ofBool(found == decisive);
}

/// To the nearest multiple of 10 to the `places`, a tie going to the even multiple.
double roundToTens(double number, std::int64_t places) {
    const double magnitude = std::abs(number);
    if (magnitude >= 0x1p52)
        throwNeedsPython("rounding so large a number to tens");
    double unit = 1;
    for (std::int64_t i = 0; i < std::min<std::int64_t>(places, 17); ++i)
        unit *= 10;
    const double excess = std::fmod(magnitude, unit);
    const double below = magnitude - excess;
    const bool up = 2 * excess > unit || (2 * excess == unit && std::fmod(below, 2 * unit) != 0);
    return std::copysign(up ? below + unit : below, number);
}

Value rounded(Arguments arguments, Context& context) {
    const Value value = arguments[0];
    const Value digits = arguments.size() > 1 ? arguments[1] : Value();
    if (!value.isNumber())
        return wrongType("round", value, context);
    if (!digits.is(ValueKind::None) && !digits.isIntegral())
        return wrongType("round", digits, context);
    const auto decimals = static_cast<int>(std::clamp<std::int64_t>(digits.integer(), -999, 999));
    if (value.isIntegral())
        return decimals >= 0 ? Value::ofInt(value.integer())
                             : truncated(roundToTens(value.real(), -decimals));
    if (digits.is(ValueKind::None))
        return truncated(std::nearbyint(value.real()));
    if (!std::isfinite(value.real()))
        return value;
    return Value::ofFloat(decimals >= 0 ? roundToDecimals(value.real(), decimals)
                                        : roundToTens(value.real(), -decimals));
}

constexpr auto functions = std::to_array<NativeFunction>({
    {"abs", 1, 1, absolute},
    {"all", 1, 1, anyOrAll<false>},
    {"any", 1, 1, anyOrAll<true>},
    {"bool", 0, 1, toBool},
    {"float", 0, 1, toFloat},
    {"int", 0, 1, toInt},
    {"len", 1, 1, length},
    {"list", 0, 1, toContainer<ValueKind::List>},
    {"max", 1, anyNumber, extreme<Operator::Greater>},
    {"min", 1, anyNumber, extreme<Operator::Less>},
    {"round", 1, 2, rounded},
    {"set", 0, 1, toContainer<ValueKind::Set>},
    {"str", 0, 1, toStr},
    {"tuple", 0, 1, toContainer<ValueKind::Tuple>},
});

} // namespace

std::span<const NativeFunction> builtinFunctions() {
    return functions;
}

const NativeFunction* findFunction(std::span<const NativeFunction> table, std::string_view name) {
    return findBy(table, &NativeFunction::name, name);
}

bool isPythonBuiltin(std::string_view name) {
    constexpr std::string_view others =
        " Ellipsis NotImplemented aiter anext ascii bin breakpoint bytearray bytes callable chr"
        " classmethod compile complex delattr dict dir divmod enumerate eval exec exit filter"
        " format frozenset getattr globals hasattr hash help hex id input isinstance issubclass"
        " iter locals map memoryview next object oct open ord pow print property quit range repr"
        " reversed setattr slice sorted staticmethod sum super type vars zip ";
    return findFunction(functions, name) != nullptr || name.starts_with("__") ||
           others.find(concat(' ', name, ' ')) != std::string_view::npos;
}

} // namespace dltl::core
