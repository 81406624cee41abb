#include "expr/expression.h"

#include "expr/aggregate.h"
#include "expr/calendar_question.h"
#include "expr/comparison.h"
#include "expr/evaluate.h"

#include <bit>

namespace dltl::core {
namespace {

/// False if the expression reads anything but one column, which `column` then holds.
bool findOnlyColumn(const Expression& expression, const Column*& column) {
    if (expression.readsVariable()) {
        const bool isAnother = column != nullptr && column != expression.column;
        column = expression.column;
        return column != nullptr && !isAnother;
    }
    return std::ranges::all_of(expression.operands, [&](const ExpressionPtr& operand) {
        return findOnlyColumn(*operand, column);
    });
}

bool isTestForNone(const Expression& test, std::size_t operand) {
    if (test.kind != Expression::Kind::Compare ||
        test.operand(1 - operand).kind != Expression::Kind::Constant)
        return false;
    const Value other = test.operand(1 - operand).constant;
    const auto isNone = [](Value value) { return value.is(Value::Kind::None); };
    if (test.op == Operator::In || test.op == Operator::NotIn)
        return operand == 0 && other.hasItems() && std::ranges::any_of(other.items(), isNone);
    return isNone(other);
}

ExpressionPtr markMissing(const ExpressionPtr& expression, bool isTested, bool relatesEvents,
                          const EventLog& log) {
    if (expression->variables == 0)
        return expression;
    Expression node = *expression;
    if (node.kind == Expression::Kind::Attribute && node.aggregate) {
        Expression pick{.kind = Expression::Kind::Aggregate,
                        .variable = node.variable,
                        .aggregate = std::move(node.aggregate)};
        pick.operands = {makeExpression(std::move(node))};
        return makeExpression(std::move(pick));
    }
    node.expectsMissing = node.column != nullptr && (node.expectsMissing || isTested);
    if (node.column != nullptr && node.column->hasMissing() && !node.expectsMissing &&
        !log.isClassic())
        node.unknownAt =
            relatesEvents || node.isRequired ? &node.column->missing : &log.gapsIn(*node.column);
    for (std::size_t i = 0; i < node.operands.size(); ++i)
        node.operands[i] =
            markMissing(node.operands[i], isTestForNone(*expression, i), relatesEvents, log);
    return makeExpression(std::move(node));
}

/// Stands for a pinned read of an attribute that its event's activity does not have.
constexpr NativeFunction absentValue{"absent", 0, 0, [](Arguments /*none*/, Context& context) {
                                         context.hasReadAbsent = true;
                                         return Value();
                                     }};

bool isOfFloats(const Expression& node) {
    using Kind = Expression::Kind;
    if (node.kind == Kind::Constant)
        return node.constant.isExactAsFloat();
    if (node.kind == Kind::Attribute)
        return node.column->type == ColumnType::Date || node.column->type == ColumnType::Number;
    const bool fits = node.kind == Kind::Compare ? isRelational(node.op)
                      : node.kind == Kind::Binary
                          ? node.op <= Operator::Subtract && !node.rounding
                          : node.kind == Kind::Function && node.function->name == "abs";
    return fits && node.variables != 0 &&
           std::ranges::all_of(node.operands, [](const ExpressionPtr& operand) {
               return operand->isOfFloats && operand->kind != Kind::Compare;
           });
}

ExpressionPtr markConditions(const ExpressionPtr& expression, bool isCondition) {
    using Kind = Expression::Kind;
    if (!expression->isCostly)
        return expression;
    Expression node = *expression;
    node.onlyTruthMatters = isCondition && node.kind == Kind::Supplied;
    const bool returnsAnOperand =
        node.kind == Kind::And || node.kind == Kind::Or || node.kind == Kind::Conditional;
    for (std::size_t i = 0; i < node.operands.size(); ++i)
        node.operands[i] =
            markConditions(node.operands[i], node.kind == Kind::Not ||
                                                 (node.kind == Kind::Conditional && i == 0) ||
                                                 (returnsAnOperand && isCondition));
    return makeExpression(std::move(node));
}

} // namespace

ExpressionPtr asCondition(const ExpressionPtr& expression) {
    return markConditions(expression, true);
}

ExpressionPtr withMissingMarked(const ExpressionPtr& expression, const EventLog& log) {
    return markMissing(expression, false, std::popcount(expression->variables) > 1, log);
}

ExpressionPtr makeExpression(Expression node) {
    node.variables = node.readsVariable() ? VariableSet{1} << node.variable : 0;
    node.isCostly = node.kind == Expression::Kind::Supplied;
    node.needsHost = node.isCostly && !node.proposition->isNative();
    node.hasAggregate = node.aggregate != nullptr;
    node.size = 1;
    for (const ExpressionPtr& operand : node.operands) {
        node.variables |= operand->variables;
        node.isCostly = node.isCostly || operand->isCostly;
        node.needsHost = node.needsHost || operand->needsHost;
        node.hasAggregate = node.hasAggregate || operand->hasAggregate;
        node.size += operand->size;
    }
    node.isOfFloats = isOfFloats(node);
    return std::make_shared<const Expression>(std::move(node));
}

ExpressionPtr makeConstant(Value value) {
    const bool ownsMemory = value.is(Value::Kind::Str) || value.isError() || value.hasItems();
    if (!ownsMemory)
        return makeExpression({.constant = value});
    auto storage = std::make_shared<Arena>(sizeof(Value));
    return makeExpression({.constant = deepCopy(value, *storage), .storage = storage});
}

Expression itemOfEvent(std::uint8_t variable, std::size_t item, const EventLog& log) {
    const bool isAttribute = item >= EventLog::firstAttributeIndex;
    return {.kind = isAttribute ? Expression::Kind::Attribute : Expression::Kind::TupleItem,
            .variable = variable,
            .column =
                isAttribute ? log.attributes()[item - EventLog::firstAttributeIndex] : nullptr,
            .tupleIndex = item};
}

ExpressionPtr renamed(const ExpressionPtr& expression, VariableSet variables, std::uint8_t other) {
    if ((expression->variables & variables) == 0)
        return expression;
    Expression node = *expression;
    if (node.readsVariable())
        node.variable = other;
    for (ExpressionPtr& operand : node.operands)
        operand = renamed(operand, variables, other);
    return makeExpression(std::move(node));
}

ExpressionPtr atEvent(const ExpressionPtr& expression, VariableSet variables, EventIndex event,
                      Context& context) {
    if ((expression->variables & variables) == 0)
        return expression;
    if (expression->readsVariable()) {
        context.bindings[expression->variable] = event;
        context.hasReadAbsent = false;
        const Value value = evaluate(*expression, context);
        return context.hasReadAbsent
                   ? makeExpression({.kind = Expression::Kind::Function, .function = &absentValue})
                   : makeConstant(value);
    }
    Expression node = *expression;
    for (ExpressionPtr& operand : node.operands) {
        const bool passesEvent = node.kind == Expression::Kind::Supplied &&
                                 operand->kind == Expression::Kind::EventTuple &&
                                 (operand->variables & variables) != 0;
        operand = passesEvent ? makeConstant(Value::ofEvent(event))
                              : atEvent(operand, variables, event, context);
    }
    return makeExpression(std::move(node));
}

void appendFingerprint(const Expression& expression, std::string& key) {
    key += {static_cast<char>(expression.kind),
            static_cast<char>(expression.op),
            static_cast<char>(expression.variable),
            static_cast<char>(expression.container),
            static_cast<char>(expression.regexMode),
            static_cast<char>(expression.rounding.key()),
            static_cast<char>(expression.expectsMissing),
            static_cast<char>(expression.onlyTruthMatters)};
    const std::array<std::uintptr_t, 7> fields = {
        expression.tupleIndex,
        expression.operands.size(),
        reinterpret_cast<std::uintptr_t>(expression.column),
        reinterpret_cast<std::uintptr_t>(expression.readAs),
        reinterpret_cast<std::uintptr_t>(expression.unknownAt),
        reinterpret_cast<std::uintptr_t>(expression.function),
        reinterpret_cast<std::uintptr_t>(expression.proposition.get())};
    key.append(reinterpret_cast<const char*>(fields.data()), sizeof fields);
    appendIdentityKey(expression.constant, key);
    for (const AtomId atom : expression.atoms)
        key += concat(atom, ',');
    if (expression.aggregate)
        expression.aggregate->appendFingerprint(key);
    if (expression.question)
        expression.question->appendFingerprint(key);
    for (const ExpressionPtr& operand : expression.operands)
        appendFingerprint(*operand, key);
}

void forEachPart(const Expression& expression,
                 const std::function<void(const Expression&)>& visit) {
    visit(expression);
    for (const ExpressionPtr& operand : expression.operands)
        forEachPart(*operand, visit);
    if (expression.aggregate)
        for (const ExpressionPtr& part : expression.aggregate->expressions())
            forEachPart(*part, visit);
}

const Column* onlyColumnRead(const Expression& expression) {
    const Column* column = nullptr;
    return findOnlyColumn(expression, column) ? column : nullptr;
}

} // namespace dltl::core
