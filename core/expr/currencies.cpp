#include "expr/currencies.h"

#include "expr/aggregate.h"
#include "table/name_hints.h"

#include <map>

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
    if (node.kind == Attribute || (node.kind == Aggregate && node.aggregate->adds()))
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

/// The currency of what `read` reads. For a total, it is None if there is nothing to add.
ExpressionPtr currencyOf(const Expression& read, const Column& currencies, const EventLog& log) {
    Expression currency =
        itemOfEvent(read.variable, log.tupleIndexOf(currencies.name).value_or(0), log);
    if (read.aggregate) {
        auto common = std::make_shared<Aggregate>(*read.aggregate);
        common->function = Aggregate::Function::Common;
        common->value = atPresent(makeExpression(currency), VariableSet{1} << read.variable);
        currency.aggregate = std::move(common);
    }
    return makeExpression(std::move(currency));
}

ExpressionPtr combinedBy(Expression::Kind kind, std::vector<ExpressionPtr> operands,
                         Operator op = Operator::Equal) {
    return makeExpression({.kind = kind, .op = op, .operands = std::move(operands)});
}

} // namespace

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

bool mayDiffer(const Column& currencies, const Column& others, const EventLog& log,
               bool isAcrossCases) {
    std::string_view first;
    for (EventIndex event = 0;
         event < log.eventCount() && (&currencies != &others || currencies.values.size() > 2);
         ++event) {
        first = log.firstEvents()[event] && !isAcrossCases ? "" : first;
        for (const Column* column : {&currencies, &others}) {
            const std::string_view own = column->at(event).text();
            if (!first.empty() && !own.empty() && own != first)
                return true;
            first = first.empty() ? own : first;
        }
    }
    return false;
}

Expression inOneCurrency(Expression comparison, const EventLog& log, bool isAcrossCases) {
    using Kind = Expression::Kind;
    std::vector<const Expression*> reads;
    for (const ExpressionPtr& operand : comparison.operands)
        collectAmounts(*operand, reads);
    const Column* priced = nullptr;
    std::map<std::string, ExpressionPtr> currencies; // By their fingerprints.
    for (const Expression* read : reads) {
        const Column& column =
            *(read->column != nullptr ? read : read->aggregate->value.get())->column;
        if (!column.unit.empty() && column.unit != "%") {
            if (priced != nullptr && priced->unit != column.unit)
                throw Failure(
                    concat(cited(priced->name), " is in ", priced->unit, " and ",
                           cited(column.name), " in ", column.unit,
                           ", so they cannot be added or compared without a column of rates"));
            priced = &column;
        } else if (const Column* own = currenciesOf(column, log)) {
            const ExpressionPtr currency = currencyOf(*read, *own, log);
            std::string key;
            appendFingerprint(*currency, key);
            currencies.emplace(std::move(key), currency);
            isAcrossCases = isAcrossCases || (read->aggregate && read->aggregate->per != nullptr);
        }
    }
    std::vector<ExpressionPtr> agreements;
    for (auto one = currencies.begin(); one != currencies.end(); ++one) {
        for (auto other = std::next(one); other != currencies.end(); ++other) {
            if (!mayDiffer(*one->second->column, *other->second->column, log, isAcrossCases))
                continue;
            std::vector ways = {combinedBy(Kind::Compare, {one->second, other->second})};
            for (const ExpressionPtr& currency : {one->second, other->second})
                if (currency->aggregate)
                    ways.push_back(combinedBy(Kind::Compare, {currency, makeConstant({})}));
            agreements.push_back(ways.size() == 1 ? ways[0] : combinedBy(Kind::Or, ways));
        }
    }
    if (agreements.empty())
        return comparison;
    // With `and` and `or`, and no conditional, so that the partner index can take it apart.
    const ExpressionPtr agree =
        agreements.size() == 1 ? agreements[0] : combinedBy(Kind::And, agreements);
    const ExpressionPtr fault =
        makeConstant(Value::ofError("ValueError: the amounts are in different currencies"));
    return {.kind = Kind::Or,
            .operands = {combinedBy(Kind::And, {agree, makeExpression(std::move(comparison))}),
                         combinedBy(Kind::And, {combinedBy(Kind::Not, {agree}), fault})}};
}

} // namespace dltl::core
