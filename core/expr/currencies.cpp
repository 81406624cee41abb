#include "expr/currencies.h"

#include "table/name_hints.h"

namespace dltl::core {
namespace {

/// Leaves out what is multiplied or divided by a value of the log, which may be a rate of exchange.
void collectAmounts(const Expression& node, std::vector<const Expression*>& reads) {
    using enum Expression::Kind;
    const bool scales =
        node.kind == Binary && (node.op == Operator::Multiply || node.op == Operator::Divide);
    const auto isMoney = [](const Expression& it) {
        return it.column != nullptr && NameHints(it.column->name).isMoney;
    };
    if (scales && node.operand(0).variables != 0 && node.operand(1).variables != 0 &&
        !(node.op == Operator::Divide && isMoney(node.operand(1))))
        return;
    if (node.kind == Attribute)
        reads.push_back(&node);
    else if (node.kind == Unary || node.kind == Binary || node.kind == Function)
        for (const ExpressionPtr& operand : node.operands)
            collectAmounts(*operand, reads);
}

/// The one column of currencies, if some case has two.
const Column* changingCurrencies(const EventLog& log) {
    std::vector<const Column*> found = log.attributes();
    std::erase_if(found, [](const Column* it) {
        return it->type != ColumnType::Text || !NameHints(it->name).isCurrency;
    });
    for (std::size_t trace = 0; found.size() == 1 && trace < log.traceCount(); ++trace) {
        std::string_view first;
        for (EventIndex event = log.eventsOf(trace).begin; event < log.eventsOf(trace).end;
             ++event) {
            const std::string_view own = found[0]->at(event).text();
            if (!first.empty() && !own.empty() && own != first)
                return found[0];
            first = first.empty() ? own : first;
        }
    }
    return nullptr;
}

} // namespace

Expression inOneCurrency(Expression comparison, const EventLog& log) {
    std::vector<const Expression*> reads;
    for (const ExpressionPtr& operand : comparison.operands)
        collectAmounts(*operand, reads);
    const Column* priced = nullptr;
    std::vector<std::uint8_t> variables;
    for (const Expression* read : reads) {
        const Column& column = *read->column;
        if (!column.unit.empty() && column.unit != "%") {
            if (priced != nullptr && priced->unit != column.unit)
                throw Failure(
                    concat(cited(priced->name), " is in ", priced->unit, " and ",
                           cited(column.name), " in ", column.unit,
                           ", so they cannot be added or compared without a column of rates"));
            priced = &column;
        } else if (!column.holdsDates() && NameHints(column.name).isMoney &&
                   std::ranges::count(variables, read->variable) == 0) {
            variables.push_back(read->variable);
        }
    }
    const Column* currencies = variables.size() > 1 ? changingCurrencies(log) : nullptr;
    for (std::size_t i = 1; currencies != nullptr && i < variables.size(); ++i) {
        const auto currencyAt = [&](std::uint8_t variable) {
            return makeExpression(
                itemOfEvent(variable, log.tupleIndexOf(currencies->name).value_or(0), log));
        };
        comparison = {.kind = Expression::Kind::Conditional,
                      .operands = {makeExpression({.kind = Expression::Kind::Compare,
                                                   .op = Operator::Equal,
                                                   .operands = {currencyAt(variables[0]),
                                                                currencyAt(variables[i])}}),
                                   makeExpression(std::move(comparison)),
                                   makeConstant(Value::ofError(
                                       "ValueError: the amounts are in different currencies"))}};
    }
    return comparison;
}

} // namespace dltl::core
