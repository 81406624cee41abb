#include "expr/evaluate.h"

#include "base/text.h"
#include "expr/arithmetic.h"
#include "expr/collections.h"
#include "expr/comparison.h"

namespace dltl::core {
namespace {

using ExpressionKind = Expression::Kind;

inline Value readAttribute(const Expression& attribute, Context& context) {
    const Value value = attribute.column->at(context.bindings[attribute.variable]);
    if (value.is(Value::Kind::None) && !attribute.expectsMissing)
        context.caveats.missingReads.insert(attribute.column);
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
        return applyBinary(expression.op, a, b, context);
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
    if (!result.is(Value::Kind::Foreign))
        return result;
    if (!call.onlyTruthMatters || result.integer() < 0)
        throwNeedsPython("working with this object");
    return Value::ofBool(result.integer() != 0);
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
    try {
        context.releaseValues();
        return evaluate(expression, context);
    } catch (const Failure& failure) {
        Diagnostic fault = failure.diagnostic();
        fault.span = span;
        throw Failure(std::move(fault));
    }
}

} // namespace dltl::core
