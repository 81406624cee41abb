#include "expr/expression.h"

#include "expr/comparison.h"
#include "expr/evaluate.h"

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

using Reads = std::set<std::pair<std::uint8_t, const Column*>>;

void findTestsAgainstNone(const Expression& expression, Reads& tested) {
    for (std::size_t i = 0; i < expression.operands.size(); ++i) {
        const Expression& operand = expression.operand(i);
        findTestsAgainstNone(operand, tested);
        if (expression.kind != Expression::Kind::Compare || operand.column == nullptr)
            continue;
        if (const Expression& other = expression.operand(1 - i);
            other.kind == Expression::Kind::Constant && other.constant.is(Value::Kind::None))
            tested.emplace(operand.variable, operand.column);
    }
}

ExpressionPtr markTested(const Expression& expression, const Reads& tested) {
    Expression node = expression;
    node.expectsMissing = node.expectsMissing || tested.contains({node.variable, node.column});
    for (ExpressionPtr& operand : node.operands)
        operand = markTested(*operand, tested);
    return makeExpression(std::move(node));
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

ExpressionPtr withMissingExpected(const ExpressionPtr& expression) {
    Reads tested;
    findTestsAgainstNone(*expression, tested);
    return tested.empty() ? expression : markTested(*expression, tested);
}

ExpressionPtr makeExpression(Expression node) {
    node.variables = node.readsVariable() ? VariableSet{1} << node.variable : 0;
    node.isCostly = node.kind == Expression::Kind::Supplied;
    node.needsHost = node.isCostly && !node.proposition->isNative();
    node.size = 1;
    for (const ExpressionPtr& operand : node.operands) {
        node.variables |= operand->variables;
        node.isCostly = node.isCostly || operand->isCostly;
        node.needsHost = node.needsHost || operand->needsHost;
        node.size += operand->size;
    }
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

ExpressionPtr atPresent(const ExpressionPtr& expression, VariableSet variables) {
    if ((expression->variables & variables) == 0)
        return expression;
    Expression node = *expression;
    if (node.readsVariable())
        node.variable = presentVariable;
    for (ExpressionPtr& operand : node.operands)
        operand = atPresent(operand, variables);
    return makeExpression(std::move(node));
}

ExpressionPtr atEvent(const ExpressionPtr& expression, VariableSet variables, EventIndex event,
                      Context& context) {
    if ((expression->variables & variables) == 0)
        return expression;
    if (expression->readsVariable()) {
        context.bindings[expression->variable] = event;
        return makeConstant(evaluate(*expression, context));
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
            static_cast<char>(expression.expectsMissing),
            static_cast<char>(expression.onlyTruthMatters)};
    const std::array<std::uintptr_t, 4> fields = {
        expression.tupleIndex, expression.operands.size(),
        reinterpret_cast<std::uintptr_t>(expression.function),
        reinterpret_cast<std::uintptr_t>(expression.proposition.get())};
    key.append(reinterpret_cast<const char*>(fields.data()), sizeof fields);
    appendIdentityKey(expression.constant, key);
    for (const ExpressionPtr& operand : expression.operands)
        appendFingerprint(*operand, key);
}

const Column* onlyColumnRead(const Expression& expression) {
    const Column* column = nullptr;
    return findOnlyColumn(expression, column) ? column : nullptr;
}

} // namespace dltl::core
