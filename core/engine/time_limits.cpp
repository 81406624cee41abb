#include "engine/time_limits.h"

#include "expr/calendar_question.h"
#include "expr/comparison.h"

namespace dltl::core {
namespace {

/// 1 if the value never falls as the variable's time goes on, -1 if it never rises, and 0 if it
/// does not depend on the variable. Nothing if that cannot be said.
using Slope = std::optional<int>;

Slope sumOf(Slope a, Slope b, int signOfB) {
    if (!a || !b || *a * *b * signOfB < 0)
        return std::nullopt;
    return *a != 0 ? *a : *b * signOfB;
}

Slope scaledBy(Slope slope, const Expression& factor) {
    if (!slope || factor.kind != Expression::Kind::Constant || !factor.constant.isNumber() ||
        !factor.constant.isTruthy())
        return std::nullopt;
    return factor.constant.real() < 0 ? -*slope : *slope;
}

Slope slopeOf(const Expression& value, VariableSet variable, const Column* time) {
    if ((value.variables & variable) == 0)
        return 0;
    const auto of = [&](std::size_t operand) {
        return slopeOf(value.operand(operand), variable, time);
    };
    switch (value.kind) {
    case Expression::Kind::Attribute:
        // Unlike the date, the weekday and the hour come round again.
        return &value.column->source() == time && value.column->part <= DatePart::Date
                   ? Slope(1)
                   : std::nullopt;
    case Expression::Kind::Calendar:
        return value.question->keepsOrder() ? of(0) : std::nullopt;
    case Expression::Kind::Unary:
        return sumOf(0, of(0), value.op == Operator::Plus ? 1 : -1);
    case Expression::Kind::Binary:
        if (value.op == Operator::Add || value.op == Operator::Subtract)
            return sumOf(of(0), of(1), value.op == Operator::Add ? 1 : -1);
        if (value.op == Operator::Multiply && of(0) == 0)
            return scaledBy(of(1), value.operand(0));
        return value.op <= Operator::FloorDivide ? scaledBy(of(0), value.operand(1)) : std::nullopt;
    case Expression::Kind::Function: {
        const std::string_view name = value.function->name;
        if (name == "abs") // See `atTime`.
            return of(0) ? Slope(1) : std::nullopt;
        if ((name == "min" || name == "max") && value.operands.size() == 2)
            return sumOf(of(0), of(1), 1);
        return name == "round" || name == "int" || name == "float" ? of(0) : std::nullopt;
    }
    default:
        return std::nullopt;
    }
}

ExpressionPtr atTime(const ExpressionPtr& value, VariableSet variable, const Column* time,
                     double instant) {
    if ((value->variables & variable) == 0)
        return value;
    if (const Column* read = value->column; read != nullptr && read->partOf != nullptr)
        return makeConstant(
            Value::ofFloat(localPart(read->partOf->momentNear(instant), read->part)));
    if (value->readsVariable())
        return makeConstant(Value::ofFloat(instant));
    Expression node = *value;
    for (ExpressionPtr& operand : node.operands)
        operand = atTime(operand, variable, time, instant);
    // An abs() sets a limit by its rising half alone.
    const bool isAbs = node.kind == Expression::Kind::Function && node.function->name == "abs";
    if (const Slope slope = isAbs ? slopeOf(value->operand(), variable, time) : Slope())
        return *slope > 0 ? node.operands[0]
                          : makeExpression({.kind = Expression::Kind::Unary,
                                            .op = Operator::Negate,
                                            .operands = node.operands});
    return makeExpression(std::move(node));
}

/// Whether all that it reads of the variable is its time or its date.
bool readsOnlyTime(const Expression& value, VariableSet variable, const Column* time) {
    if (value.readsVariable())
        return slopeOf(value, variable, time).has_value();
    return std::ranges::all_of(value.operands, [&](const ExpressionPtr& operand) {
        return readsOnlyTime(*operand, variable, time);
    });
}

} // namespace

std::optional<Probes> probesOf(const ExpressionPtr& test, VariableSet variable, const EventLog& log,
                               const std::function<std::optional<double>()>& now) {
    constexpr double longAfter = 200.0 * 365 * secondsPerDay;
    const Column* time = log.column(Role::Time);
    const bool isKnownForm = test->kind == Expression::Kind::Compare && isRelational(test->op) &&
                             sumOf(slopeOf(test->operand(0), variable, time),
                                   slopeOf(test->operand(1), variable, time), -1);
    if (time == nullptr || isKnownForm || !readsOnlyTime(*test, variable, time) || !now())
        return std::nullopt;
    // Spread over the days and hours of a week, since a test for working time comes round again.
    constexpr int count = 14;
    constexpr double step = (8.0 / count) * secondsPerDay;
    Probes probes{atTime(test, variable, time, *now())};
    for (int i = 0; i < count; ++i)
        probes.longAfter.push_back(atTime(test, variable, time, *now() + longAfter + i * step));
    return probes;
}

ExpressionPtr stillInTime(const Expression& test, bool wanted, VariableSet variable,
                          const EventLog& log, const std::function<std::optional<double>()>& now) {
    using enum Operator;
    const Column* time = log.column(Role::Time);
    if (time == nullptr || test.kind != Expression::Kind::Compare || !isRelational(test.op))
        return nullptr;
    const Slope slope = sumOf(slopeOf(test.operand(0), variable, time),
                              slopeOf(test.operand(1), variable, time), -1);
    // What is wanted of the difference between the sides.
    const bool mayBeBelow = compareAs(test.op, 0, 1) == wanted;
    const bool mayBeEqual = compareAs(test.op, 0, 0) == wanted;
    const bool mayBeAbove = compareAs(test.op, 1, 0) == wanted;
    if (slope.value_or(0) == 0 || (slope > 0 ? mayBeAbove : mayBeBelow))
        return nullptr;
    const std::optional<double> instant = now();
    if (!instant)
        return nullptr;
    Expression limit = test;
    limit.op = slope > 0 ? (mayBeEqual ? LessEqual : Less) : (mayBeEqual ? GreaterEqual : Greater);
    return atTime(makeExpression(std::move(limit)), variable, time, *instant);
}

bool isTimeLimit(const Expression& test, bool wanted, bool isUpperLimit, const EventLog& log) {
    const Column* time = log.column(Role::Time);
    // A local time may go backwards, and abs() turns round.
    bool isSteady =
        test.kind == Expression::Kind::Compare && isRelational(test.op) && !test.hasAggregate;
    forEachPart(test, [&](const Expression& part) {
        isSteady = isSteady && ((part.variables & presentBit) == 0 ||
                                (part.kind != Expression::Kind::Function &&
                                 (part.column == nullptr || part.column == time)));
    });
    const int slope = isSteady ? sumOf(slopeOf(test.operand(0), presentBit, time),
                                       slopeOf(test.operand(1), presentBit, time), -1)
                                     .value_or(0)
                               : 0;
    const bool differenceRises = (slope > 0) == isUpperLimit;
    return slope != 0 && !isEquality(test.op) &&
           compareAs(test.op, differenceRises ? 1 : 0, differenceRises ? 0 : 1) != wanted;
}

} // namespace dltl::core
