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

/// How many letters the names share at their start or their end, as PO Amount and PO Currency do.
std::size_t sharedLetters(const std::string& a, const std::string& b) {
    const auto start = std::ranges::mismatch(a, b).in1 - a.begin();
    const auto end = std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin();
    const auto shared = static_cast<std::size_t>(std::max(start, end));
    return shared > 1 ? shared : 0;
}

/// The column that has the currencies of these amounts; null if they are none, or no column has.
const Column* currenciesOf(const Column& amounts, const EventLog& log) {
    const std::vector<const Column*>& all = log.attributes();
    const auto place = std::ranges::find(all, &amounts) - all.begin();
    const NameHints own(amounts.name);
    const bool mayBeMoney = !amounts.isCoded() && !own.isId && !own.isQuantity && !own.isDuration &&
                            !own.isRate && !own.isOfParty;
    if (amounts.holdsDates() || place == std::ssize(all) || (!own.isMoney && !mayBeMoney))
        return nullptr;
    const Column* best = nullptr;
    std::pair<std::size_t, std::ptrdiff_t> bestFit;
    for (std::ptrdiff_t i = 0; i < std::ssize(all); ++i) {
        // An amount of unknown name is known by the currency right beside it.
        if (all[i]->type != ColumnType::Text || (!own.isMoney && std::abs(i - place) > 1))
            continue;
        const NameHints other(all[i]->name);
        const std::pair fit(sharedLetters(own.stem, other.stem), -std::abs(2 * (i - place) - 1));
        if (other.isCurrency && (best == nullptr || fit > bestFit))
            std::tie(best, bestFit) = std::pair(all[i], fit);
    }
    return best;
}

bool differInSomeCase(const Column& a, const Column& b, const EventLog& log) {
    for (std::size_t trace = 0; trace < log.traceCount(); ++trace) {
        std::string_view first;
        for (EventIndex event = log.eventsOf(trace).begin; event < log.eventsOf(trace).end;
             ++event) {
            for (const Column* column : {&a, &b}) {
                const std::string_view own = column->at(event).text();
                if (!first.empty() && !own.empty() && own != first)
                    return true;
                first = first.empty() ? own : first;
            }
        }
    }
    return false;
}

} // namespace

Expression inOneCurrency(Expression comparison, const EventLog& log) {
    std::vector<const Expression*> reads;
    for (const ExpressionPtr& operand : comparison.operands)
        collectAmounts(*operand, reads);
    const Column* priced = nullptr;
    std::vector<std::pair<std::uint8_t, const Column*>> currencies; // Each at a variable.
    for (const Expression* read : reads) {
        const Column& column = *read->column;
        if (!column.unit.empty() && column.unit != "%") {
            if (priced != nullptr && priced->unit != column.unit)
                throw Failure(
                    concat(cited(priced->name), " is in ", priced->unit, " and ",
                           cited(column.name), " in ", column.unit,
                           ", so they cannot be added or compared without a column of rates"));
            priced = &column;
        } else if (const std::pair currency(read->variable, currenciesOf(column, log));
                   currency.second != nullptr && std::ranges::count(currencies, currency) == 0) {
            currencies.push_back(currency);
        }
    }
    for (std::size_t i = 1; i < currencies.size(); ++i) {
        if (!differInSomeCase(*currencies[0].second, *currencies[i].second, log))
            continue;
        const auto currencyAt = [&](std::size_t it) {
            const auto [variable, column] = currencies[it];
            return makeExpression(
                itemOfEvent(variable, log.tupleIndexOf(column->name).value_or(0), log));
        };
        comparison = {.kind = Expression::Kind::Conditional,
                      .operands = {makeExpression({.kind = Expression::Kind::Compare,
                                                   .op = Operator::Equal,
                                                   .operands = {currencyAt(0), currencyAt(i)}}),
                                   makeExpression(std::move(comparison)),
                                   makeConstant(Value::ofError(
                                       "ValueError: the amounts are in different currencies"))}};
    }
    return comparison;
}

} // namespace dltl::core
