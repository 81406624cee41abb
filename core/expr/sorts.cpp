#include "expr/sorts.h"

#include "expr/aggregate.h"
#include "log/plain_values.h"

namespace dltl::core {
namespace {

using ExpressionKind = Expression::Kind;
using MaybeDecimals = std::optional<Decimals>;

/// The operands of which the node gives one, if that is what it does.
std::span<const ExpressionPtr> alternativesOf(const Expression& node) {
    const bool picks = node.kind == ExpressionKind::Function &&
                       (node.function->name == "min" || node.function->name == "max");
    if (picks && node.operands.size() == 1)
        return node.operand().kind == ExpressionKind::Container ? node.operand().operands
                                                                : std::span<const ExpressionPtr>();
    if (picks || node.kind == ExpressionKind::And || node.kind == ExpressionKind::Or)
        return node.operands;
    return node.kind == ExpressionKind::Conditional ? std::span(node.operands).subspan(1)
                                                    : std::span<const ExpressionPtr>();
}

Sort sortOfValue(Value value) {
    return value.is(Value::Kind::Bool)   ? Sort::Truth
           : value.isNumber()            ? Sort::Number
           : value.is(Value::Kind::Str)  ? Sort::Literal
           : value.is(Value::Kind::None) ? Sort::None
           : value.hasItems()            ? Sort::Collection
                                         : Sort::Unknown;
}

Sort sortOfAttribute(const Expression& read, const EventLog& log) {
    const Column& column = *read.column;
    if (column.holdsDates())
        return Sort::Date;
    if (read.readAs != nullptr) {
        using enum PlainValues::Kind;
        const PlainValues::Kind kind = log.plainValuesOf(column).kind;
        return kind == Dates ? Sort::Date : kind == Text ? Sort::Unknown : Sort::Number;
    }
    if (column.type == ColumnType::Set || column.type == ColumnType::Dictionary)
        return Sort::Collection;
    return !column.isCoded()                    ? Sort::Number
           : column.type == ColumnType::Boolean ? Sort::Truth
                                                : Sort::Cells;
}

Sort sortOfBinary(const Expression& node, const EventLog& log) {
    const Sort a = sortOf(node.operand(0), log);
    const Sort b = sortOf(node.operand(1), log);
    const auto either = [&](Sort sort) { return a == sort || b == sort; };
    if (either(Sort::Literal) || either(Sort::Spelling) ||
        (a == Sort::Cells && b == Sort::Cells && node.op == Operator::Add))
        return Sort::Spelling;
    if (either(Sort::Collection) || (!isScalar(a) && !isScalar(b)))
        return Sort::Unknown;
    const bool shiftsDate =
        either(Sort::Date) && either(Sort::Number) &&
        (node.op == Operator::Add || (node.op == Operator::Subtract && a == Sort::Date));
    return shiftsDate ? Sort::Date : Sort::Number;
}

Sort sortOfCall(std::string_view name) {
    if (name == "abs" || name == "len" || name == "int" || name == "float" || name == "round")
        return Sort::Number;
    if (name == "bool" || name == "any" || name == "all")
        return Sort::Truth;
    return name == "str" ? Sort::Spelling : Sort::Unknown;
}

MaybeDecimals decimalsOfNumber(double number) {
    constexpr double tiniest = 1e-6; // Below it, an addition could be taken for noise.
    Decimals decimals;
    decimals.include(number);
    return decimals.isExact || std::abs(number) >= tiniest ? MaybeDecimals(decimals) : std::nullopt;
}

Decimals decimalsOfProduct(Decimals a, Decimals b) {
    return {a.count + b.count, a.isExact && b.isExact};
}

MaybeDecimals decimalsOfBinary(const Expression& node, Decimals a, Decimals b) {
    constexpr int ofRatios = 4;
    const Value right = node.operand(1).constant;
    switch (node.op) {
    case Operator::Multiply:
        return decimalsOfProduct(a, b);
    case Operator::Divide:
        if (const MaybeDecimals inverse = right.isNumber() && right.isTruthy()
                                              ? decimalsOfNumber(1 / right.real())
                                              : std::nullopt;
            inverse && inverse->isExact)
            return decimalsOfProduct(a, *inverse);
        return Decimals{std::max(a.count, ofRatios), false};
    case Operator::Power:
        if (right.isIntegral() && right.integer() >= 0 && right.integer() < 16)
            return Decimals{a.count * static_cast<int>(right.integer()), a.isExact};
        return std::nullopt;
    default:
        return a.joined(b);
    }
}

MaybeDecimals decimalsOfCall(const Expression& call, const EventLog& log) {
    const std::string_view name = call.function->name;
    if (name == "len" || name == "int" || (name == "round" && call.operands.size() == 1))
        return Decimals();
    if (const Value digits = name == "round" ? call.operand(1).constant : Value();
        digits.isIntegral())
        return Decimals{static_cast<int>(std::clamp<std::int64_t>(digits.integer(), 0, 99))};
    if ((name != "abs" && name != "float") || call.operands.empty())
        return Decimals::unknown();
    // `float` reads text by Python's rules, and not as the column does.
    const bool isText = sortOf(call.operand(), log) == Sort::Cells;
    const MaybeDecimals decimals = decimalsOf(call.operand(), log);
    return isText && log.plainValuesOf(*call.operand().column).hasDecimalComma ? Decimals::unknown()
                                                                               : decimals;
}

} // namespace

Sort sortOf(const Expression& expression, const EventLog& log) {
    if (const std::span<const ExpressionPtr> parts = alternativesOf(expression); !parts.empty()) {
        const Sort first = sortOf(*parts[0], log);
        const auto isAlike = [&](const ExpressionPtr& part) { return sortOf(*part, log) == first; };
        return isScalar(first) && std::ranges::all_of(parts.subspan(1), isAlike) ? first
                                                                                 : Sort::Unknown;
    }
    switch (expression.kind) {
    case ExpressionKind::Constant:
        return sortOfValue(expression.constant);
    case ExpressionKind::Attribute:
        return sortOfAttribute(expression, log);
    case ExpressionKind::TupleItem:
        return expression.tupleIndex == EventLog::positionIndex ? Sort::Number : Sort::Collection;
    case ExpressionKind::EventTuple:
    case ExpressionKind::Container:
        return Sort::Collection;
    case ExpressionKind::Aggregate:
        return expression.aggregate->function == Aggregate::Function::Own ? Sort::Truth
                                                                          : Sort::Number;
    case ExpressionKind::Unary:
        return Sort::Number;
    case ExpressionKind::Binary:
        return sortOfBinary(expression, log);
    case ExpressionKind::Compare:
    case ExpressionKind::Not:
    case ExpressionKind::Search:
    case ExpressionKind::HasAtom:
        return Sort::Truth;
    case ExpressionKind::Function:
        return sortOfCall(expression.function->name);
    default:
        return Sort::Unknown;
    }
}

MaybeDecimals decimalsOf(const Expression& expression, const EventLog& log) {
    if (const std::span<const ExpressionPtr> parts = alternativesOf(expression); !parts.empty()) {
        Decimals all;
        for (const ExpressionPtr& part : parts) {
            const MaybeDecimals own = decimalsOf(*part, log);
            if (!own)
                return std::nullopt;
            all = all.joined(*own);
        }
        return all;
    }
    switch (expression.kind) {
    case ExpressionKind::Constant:
        return expression.constant.isNumber() ? decimalsOfNumber(expression.constant.real())
                                              : Decimals::unknown();
    case ExpressionKind::Attribute:
        return sortOfAttribute(expression, log) == Sort::Date
                   ? std::nullopt
                   : MaybeDecimals(log.plainValuesOf(*expression.column).decimals);
    case ExpressionKind::TupleItem:
    case ExpressionKind::Compare:
    case ExpressionKind::Not:
        return Decimals();
    case ExpressionKind::Aggregate:
        return expression.aggregate->function == Aggregate::Function::Total
                   ? decimalsOf(*expression.aggregate->value, log)
               : expression.aggregate->adds() ? Decimals::unknown()
                                              : Decimals();
    case ExpressionKind::Unary:
        return decimalsOf(expression.operand(), log);
    case ExpressionKind::Binary: {
        const MaybeDecimals a = decimalsOf(expression.operand(0), log);
        const MaybeDecimals b = decimalsOf(expression.operand(1), log);
        return a && b ? decimalsOfBinary(expression, *a, *b) : std::nullopt;
    }
    case ExpressionKind::Function:
        return decimalsOfCall(expression, log);
    default:
        return Decimals::unknown();
    }
}

Rounding roundingOf(const Expression& binary, const EventLog& log) {
    const MaybeDecimals a =
        binary.op <= Operator::Power ? decimalsOf(binary.operand(0), log) : std::nullopt;
    const MaybeDecimals b = a ? decimalsOf(binary.operand(1), log) : std::nullopt;
    // One operation on whole numbers already gives the nearest double.
    if (!a || !b || (a->areWhole() && b->areWhole()))
        return {};
    const MaybeDecimals decimals = decimalsOfBinary(binary, *a, *b);
    return decimals ? Rounding(*decimals) : Rounding();
}

} // namespace dltl::core
