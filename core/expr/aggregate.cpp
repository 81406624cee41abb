#include "expr/aggregate.h"

#include "base/text.h"
#include "expr/aggregate_definitions.h"
#include "expr/evaluate.h"

#include <cmath>
#include <utility>

namespace dltl::core {

std::vector<ExpressionPtr> Aggregate::expressions() const {
    std::vector<ExpressionPtr> all = {value, now, due, then};
    std::erase(all, nullptr);
    for (const Conjuncts* some : {&members, &partners, &pairs, &blockers})
        all.insert(all.end(), some->begin(), some->end());
    return all;
}

void Aggregate::appendFingerprint(std::string& key) const {
    key += concat(static_cast<int>(function), ' ', static_cast<int>(extent), looksBack ? '<' : '>',
                  members.size(), ' ', partners.size(), ' ', pairs.size(), ' ', blockers.size(),
                  then ? 't' : ' ');
    std::vector<const Column*> columns = {per, currency};
    columns.insert(columns.end(), same.begin(), same.end());
    for (const Column* column : columns)
        key += concat(reinterpret_cast<std::uintptr_t>(column), ' ');
    key += ';';
    for (const ExpressionPtr& part : expressions())
        core::appendFingerprint(*part, key);
}

AggregateResults::AggregateResults(BitVector events)
    : events_(std::move(events)), before_(events_.words().size()) {
    std::size_t count = 0;
    for (std::size_t word = 0; word < before_.size(); ++word) {
        before_[word] = static_cast<EventIndex>(count);
        count += bitCount(events_.words()[word]);
    }
    results_.assign(count, unknownResult);
}

Value evaluateAggregate(const Expression& call, Context& context) {
    const Aggregate& aggregate = *call.aggregate;
    const EventIndex event = context.bindings[call.variable];
    const bool isKnown = context.aggregates != nullptr &&
                         context.aggregates->contains(&aggregate) &&
                         context.aggregates->at(&aggregate).events()[event];
    const double result = isKnown ? context.aggregates->at(&aggregate).at(event)
                                  : resultByDefinition(aggregate, event, context);
    if (std::isnan(result))
        return Value::ofMissing();
    if (aggregate.adds())
        return Value::ofFloat(result);
    if (!aggregate.picks())
        return aggregate.function == Aggregate::Function::Own
                   ? Value::ofBool(result != 0)
                   : Value::ofInt(static_cast<std::int64_t>(result));
    if (result == noMember)
        return {};
    context.bindings[call.variable] = static_cast<EventIndex>(result);
    const Value picked = evaluate(call.operand(), context);
    context.bindings[call.variable] = event;
    return picked;
}

// One scale serves for up to two decimals. With more, a large amount would outgrow a double's
// digits.
DecimalSum::DecimalSum(Decimals ofAll)
    : scale_(ofAll.isExact && ofAll.count <= 2 ? std::pow(10.0, ofAll.count) : 0) {}

void DecimalSum::clear() {
    units_ = 0;
    if (scale_ == 0)
        parts_ = {};
}

void DecimalSum::changePart(double number, int sign) {
    Decimals own;
    own.include(number);
    Part& part = own.isExact ? parts_[own.count] : parts_.back();
    part.size += sign;
    part.units =
        part.size == 0
            ? 0
            : part.units +
                  sign * (own.isExact ? std::rint(number * std::pow(10.0, own.count)) : number);
}

double DecimalSum::averageOfParts(std::size_t count) const {
    long double units = 0;
    double scale = 1;
    double scaleOfPart = 1;
    for (const Part& part : std::span(parts_).first(parts_.size() - 1)) {
        if (part.size > 0)
            units = units * (scaleOfPart / std::exchange(scale, scaleOfPart)) + part.units;
        scaleOfPart *= 10;
    }
    return static_cast<double>(units + parts_.back().units * scale) /
           (scale * static_cast<double>(count));
}

} // namespace dltl::core
