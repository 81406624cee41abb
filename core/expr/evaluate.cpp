#include "expr/evaluate.h"

#include "base/text.h"
#include "expr/aggregate.h"
#include "expr/arithmetic.h"
#include "expr/calendar_question.h"
#include "expr/collections.h"
#include "expr/comparison.h"

#include <cmath>
#include <limits>

namespace dltl::core {
namespace {

using ExpressionKind = Expression::Kind;

inline Value readAttribute(const Expression& attribute, Context& context) {
    const EventIndex event = context.bindings[attribute.variable];
    const Value value = attribute.readAs != nullptr
                            ? attribute.readAs[attribute.column->codes[event]]
                            : attribute.column->at(event);
    if (attribute.unknownAt == nullptr || !value.is(Value::Kind::None))
        return value;
    if ((*attribute.unknownAt)[event])
        return Value::ofMissing();
    context.hasReadAbsent = true;
    return value;
}

/// Most operands are leaves, which need no call.
inline Value evaluateOperand(const Expression& expression, Context& context) {
    if (expression.kind == ExpressionKind::Attribute)
        return readAttribute(expression, context);
    return expression.kind == ExpressionKind::Constant ? expression.constant
                                                       : evaluate(expression, context);
}

Value eventTuple(EventIndex event, Context& context) {
    std::pmr::vector<Value> items(context.log.tupleSize(), &context.arena());
    for (std::size_t i = 0; i < items.size(); ++i)
        items[i] = context.log.tupleItem(event, i, context.arena());
    return Value::ofEventTuple(copyInto<Value>(context.arena(), items));
}

Value evaluatePair(const Expression& expression, Context& context) {
    const Value a = evaluateOperand(expression.operand(0), context);
    if (a.isError())
        return a;
    const Value b = evaluateOperand(expression.operand(1), context);
    if (b.isError())
        return b;
    if (expression.kind == ExpressionKind::Binary)
        return expression.rounding
                   ? applyToDecimals(expression.op, a, b, expression.rounding, context)
                   : applyBinary(expression.op, a, b, context);
    if (isRelational(expression.op) && a.isExactAsFloat() && b.isExactAsFloat())
        return Value::ofBool(compareAs(expression.op, a.real(), b.real()));
    return compare(expression.op, a, b, context);
}

Value evaluateJunction(const Expression& expression, Context& context) {
    Value value;
    for (const ExpressionPtr& operand : expression.operands) {
        value = evaluateOperand(*operand, context);
        if (value.isError() || value.isTruthy() == (expression.kind == ExpressionKind::Or))
            break;
    }
    return value;
}

Value search(const Expression& expression, Value text, Value pattern, Context& context) {
    if (!text.is(Value::Kind::Str) || !pattern.is(Value::Kind::Str))
        return context.raise(concat("TypeError: cannot search ", typeName(text),
                                    " with a pattern of type ", typeName(pattern)));
    const auto run = [&](const Regex& regex) {
        if (!regex.error().empty())
            return context.raise(concat("re.error: in ", repr(pattern), ", ", regex.error()));
        return Value::ofBool(regex.matches(text.text()));
    };
    return expression.regex ? run(*expression.regex)
                            : run(Regex(pattern.text(), expression.regexMode));
}

Value buildContainer(Value::Kind kind, Arguments items, Context& context) {
    if (kind == Value::Kind::Set)
        return makeSet(items, context);
    return kind == Value::Kind::Dict ? makeDict(items, context) : context.makeItems(kind, items);
}

Value callSupplied(const Expression& call, Arguments arguments, Context& context) {
    const Value result = call.proposition->call(arguments, context);
    if (result.is(Value::Kind::Float))
        return Value::ofFloat(call.rounding(result.real()));
    if (result.isFaultOfAbsence()) {
        context.hasReadAbsent = true;
        return context.raise("TypeError: a value is None");
    }
    if (!result.is(Value::Kind::Foreign))
        return result;
    if (!call.onlyTruthMatters || result.integer() < 0)
        throwNeedsPython("working with this object");
    return Value::ofBool(result.integer() != 0);
}

Value askCalendar(const CalendarQuestion& question, Value time, Context& context) {
    const double answer =
        time.isNumber() ? question.answer(time.real()) : std::numeric_limits<double>::quiet_NaN();
    return std::isnan(answer) ? context.raise(concat("TypeError: ", repr(time), " is no date"))
                              : Value::ofFloat(answer);
}

Value applyToOperands(const Expression& expression, Context& context) {
    std::pmr::vector<Value> values(&context.arena());
    values.reserve(expression.operands.size());
    for (const ExpressionPtr& operand : expression.operands) {
        const bool passesEvent = expression.kind == ExpressionKind::Supplied &&
                                 operand->kind == ExpressionKind::EventTuple;
        values.push_back(passesEvent ? Value::ofEvent(context.bindings[operand->variable])
                                     : evaluateOperand(*operand, context));
        if (!values.back().isError())
            continue;
        // Python looks a method up before it evaluates the arguments.
        const bool lacks = values.size() > 1 && expression.function != nullptr &&
                           lacksMethod(values[0], *expression.function);
        return lacks ? noSuchMethod(values[0], expression.function->name, context) : values.back();
    }
    switch (expression.kind) {
    case ExpressionKind::Index:
        return itemAt(values[0], values[1], context);
    case ExpressionKind::Slice:
        return slice(values[0], values[1], values[2], values[3], context);
    case ExpressionKind::Container:
        return buildContainer(expression.container, values, context);
    case ExpressionKind::StringMethod:
        if (!values[0].is(Value::Kind::Str))
            return noSuchMethod(values[0], expression.function->name, context);
        [[fallthrough]];
    case ExpressionKind::Function:
        return expression.function->call(values, context);
    case ExpressionKind::Search:
        return search(expression, values[0], values[1], context);
    case ExpressionKind::Supplied:
        return callSupplied(expression, values, context);
    case ExpressionKind::Calendar:
        return askCalendar(*expression.question, values[0], context);
    default:
        return values.back();
    }
}

Value evaluateOnFirstOperand(const Expression& expression, Context& context) {
    const Value first = evaluateOperand(expression.operand(), context);
    if (first.isError())
        return first;
    if (expression.kind == ExpressionKind::Conditional)
        return evaluateOperand(expression.operand(first.isTruthy() ? 1 : 2), context);
    return expression.kind == ExpressionKind::Not ? Value::ofBool(!first.isTruthy())
                                                  : applyUnary(expression.op, first, context);
}

double sumOfFloats(const Expression& sum, const Context& context);

/// Of an expression that `isOfFloats`; NaN if it reads a missing value.
inline double floatOf(const Expression& value, const Context& context) {
    if (value.kind == ExpressionKind::Constant)
        return value.constant.real();
    if (value.kind != ExpressionKind::Attribute)
        return sumOfFloats(value, context);
    const EventIndex event = context.bindings[value.variable];
    return value.column->hasMissing() && value.column->missing[event]
               ? std::numeric_limits<double>::quiet_NaN()
               : value.column->numbers[event];
}

double sumOfFloats(const Expression& sum, const Context& context) {
    const double first = floatOf(sum.operand(0), context);
    if (sum.kind == ExpressionKind::Function)
        return std::abs(first);
    const double second = floatOf(sum.operand(1), context);
    return sum.op == Operator::Add ? first + second : first - second;
}

/// How a condition may come out, over all values that the log's gaps could have.
struct Ways {
    std::array<bool, 2> mayBe{}; ///< False, and true.
    bool mayAbort = false;       ///< By an exception that makes the whole expression false.
    Value cause;                 ///< Why there are several.
};

Ways waysOf(const Expression& condition, Context& context) {
    Ways ways;
    if (condition.kind == ExpressionKind::Not) {
        ways = waysOf(condition.operand(), context);
        std::swap(ways.mayBe[0], ways.mayBe[1]);
    } else if (condition.kind == ExpressionKind::And || condition.kind == ExpressionKind::Or) {
        const bool goesOn = condition.kind == ExpressionKind::And;
        for (const ExpressionPtr& operand : condition.operands) {
            const Ways next = waysOf(*operand, context);
            ways.mayBe[!goesOn] = ways.mayBe[!goesOn] || next.mayBe[!goesOn];
            ways.mayAbort = ways.mayAbort || next.mayAbort;
            ways.cause = ways.cause.isError() ? ways.cause : next.cause;
            if (!(ways.mayBe[goesOn] = next.mayBe[goesOn]))
                break;
        }
    } else {
        context.hasReadAbsent = false;
        const Value value = evaluateOperand(condition, context);
        if (!value.isError())
            ways.mayBe[value.isTruthy()] = true;
        else if (context.hasReadAbsent && !value.isMissing())
            ways.mayAbort = true;
        else
            ways = {{true, true}, false, value};
    }
    return ways;
}

Value truthOf(const Expression& condition, Context& context) {
    if (context.log.isClassic())
        return evaluate(condition, context);
    const Ways ways = waysOf(condition, context);
    return ways.mayBe[1] && (ways.mayBe[0] || ways.mayAbort) ? ways.cause
                                                             : Value::ofBool(ways.mayBe[1]);
}

template <Value (*compute)(const Expression&, Context&)>
Value locatedAt(Span span, const Expression& expression, Context& context) {
    try {
        context.releaseValues();
        return compute(expression, context);
    } catch (const Failure& failure) {
        Diagnostic fault = failure.diagnostic();
        fault.span = span;
        throw Failure(std::move(fault));
    }
}

} // namespace

Value evaluate(const Expression& expression, Context& context) {
    const EventIndex event = context.bindings[expression.variable];
    switch (expression.kind) {
    case ExpressionKind::Constant:
        return expression.constant;
    case ExpressionKind::Attribute:
        return readAttribute(expression, context);
    case ExpressionKind::TupleItem:
        if (expression.tupleIndex == EventLog::positionIndex)
            return Value::ofSize(context.log.positionOf(event));
        return context.log.tupleItem(event, expression.tupleIndex, context.arena());
    case ExpressionKind::HasAtom:
        return Value::ofBool(std::ranges::any_of(
            expression.atoms, [&](AtomId atom) { return context.log.hasAtom(event, atom); }));
    case ExpressionKind::Aggregate:
        return evaluateAggregate(expression, context);
    case ExpressionKind::EventTuple:
        return eventTuple(event, context);
    case ExpressionKind::Binary:
    case ExpressionKind::Compare:
        return evaluatePair(expression, context);
    case ExpressionKind::And:
    case ExpressionKind::Or:
        return evaluateJunction(expression, context);
    case ExpressionKind::Unary:
    case ExpressionKind::Not:
    case ExpressionKind::Conditional:
        return evaluateOnFirstOperand(expression, context);
    default:
        return applyToOperands(expression, context);
    }
}

Value evaluateAt(Span span, const Expression& expression, Context& context) {
    return locatedAt<evaluate>(span, expression, context);
}

Value evaluateCondition(Span span, const Expression& condition, Context& context) {
    if (condition.isOfFloats && condition.kind == ExpressionKind::Compare) {
        const double left = floatOf(condition.operand(0), context);
        if (const double right = floatOf(condition.operand(1), context);
            !std::isunordered(left, right))
            return Value::ofBool(compareAs(condition.op, left, right));
    }
    return locatedAt<truthOf>(span, condition, context);
}

} // namespace dltl::core
