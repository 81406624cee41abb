#include "engine/relation.h"

#include "expr/comparison.h"
#include "expr/evaluate.h"

#include <bit>

namespace dltl::core {
namespace {

/// Adds it, unless an equal one is there.
std::size_t placeAmong(std::vector<const Expression*>& parts, const Expression& part) {
    const auto fingerprintOf = [](const Expression* it) {
        std::string key;
        appendFingerprint(*it, key);
        return key;
    };
    const std::size_t place =
        std::ranges::find(parts, fingerprintOf(&part), fingerprintOf) - parts.begin();
    if (place == parts.size())
        parts.push_back(&part);
    return place;
}

} // namespace

std::optional<Relation> Relation::of(const PlanNode& test) {
    Relation relation(test, test.test);
    return relation.split() ? std::optional(std::move(relation)) : std::nullopt;
}

std::optional<Relation> Relation::beyond(const PlanNode& test, VariableSet candidate,
                                         const SpreadOverEvents& spreadOver) {
    const auto spare = static_cast<std::uint8_t>(std::countr_one(test.test->variables | candidate));
    if ((test.test->variables & candidate) == 0 || test.test->hasAggregate ||
        spare >= presentVariable)
        return std::nullopt;
    Relation relation(test, atPresent(renamed(test.test, presentBit, spare), candidate));
    relation.unbound_ = VariableSet{1} << spare;
    if (!relation.split())
        return std::nullopt;
    for (const Expression* part : relation.unboundParts_)
        relation.unboundSpreads_.push_back(spreadOver(*part, spare));
    return relation;
}

bool Relation::split() {
    if (comparison_->variables == presentBit) {
        candidateParts_ = {comparison_.get()};
        return true;
    }
    if (comparison_->kind != Expression::Kind::Compare || !isRelational(comparison_->op))
        return false;
    const std::optional<std::size_t> left = addSteps(comparison_->operand(0));
    if (!left || !addSteps(comparison_->operand(1)))
        return false;
    left_ = *left;
    const bool isDirect = steps_.size() == 2 && unboundParts_.empty();
    isByKey_ = isDirect && isEquality(comparison_->op);
    ranksTexts_ = isDirect && !isByKey_;
    return true;
}

std::optional<std::size_t> Relation::addSteps(const Expression& expression) {
    using Kind = Expression::Kind;
    const auto add = [&](Step step) {
        steps_.push_back(step);
        return steps_.size() - 1;
    };
    if (expression.variables == presentBit)
        return add({Step::Kind::Candidate, {}, placeAmong(candidateParts_, expression)});
    if ((expression.variables & (presentBit | unbound_)) == 0)
        return add({Step::Kind::Anchor, {}, placeAmong(anchorParts_, expression)});
    if (expression.variables == unbound_)
        return add({Step::Kind::Unbound, {}, placeAmong(unboundParts_, expression)});

    if (const std::string_view name =
            expression.kind == Kind::Function ? expression.function->name : "";
        (name == "max" || name == "min") && expression.operands.size() > 1) {
        std::optional<std::size_t> soFar = addSteps(expression.operand(0));
        for (std::size_t i = 1; soFar && i < expression.operands.size(); ++i) {
            const std::optional<std::size_t> next = addSteps(expression.operand(i));
            soFar = next ? add({Step::Kind::Extreme,
                                name == "max" ? Operator::Greater : Operator::Less, *soFar, *next})
                         : next;
        }
        return soFar;
    }
    const bool isArithmetic = expression.kind == Kind::Binary && isBasicArithmetic(expression.op);
    const bool isNegation = expression.kind == Kind::Unary && expression.op == Operator::Negate;
    const bool isAbsolute = expression.kind == Kind::Function && expression.function->name == "abs";
    const std::optional<std::size_t> first =
        isArithmetic || isNegation || isAbsolute ? addSteps(expression.operand(0)) : std::nullopt;
    if (!first)
        return std::nullopt;
    if (!isArithmetic)
        return add({isNegation ? Step::Kind::Negate : Step::Kind::Absolute, {}, *first});
    const std::optional<std::size_t> second = addSteps(expression.operand(1));
    if (!second)
        return std::nullopt;
    return add({Step::Kind::Arithmetic, expression.op, *first, *second, expression.rounding});
}

Value Relation::valueOf(const Expression& part, Context& context) const {
    return steps_.empty() ? evaluateCondition(test_->span, part, context)
                          : evaluateAt(test_->span, part, context);
}

Spread Relation::candidateSpread(std::size_t part, Context& context) {
    const Value value = valueOf(*candidateParts_[part], context);
    if (steps_.empty() && !value.isError())
        return Spread::point(Spread::number, value.isTruthy() ? 1 : 0);
    if (isByKey_ && !value.isError()) {
        key_.clear();
        return appendEqualityKey(value, key_) ? Spread::point(Spread::number, texts_.intern(key_))
                                              : Spread{Spread::nan};
    }
    if (ranksTexts_ && value.is(Value::Kind::Str))
        return Spread::point(Spread::text, texts_.intern(value.text()));
    return Spread::of(value);
}

void Relation::rankTexts(std::vector<Spread>& spreads) {
    if (!ranksTexts_ || texts_.size() == 0)
        return;
    for (std::size_t code = 0; code < texts_.size(); ++code)
        sortedTexts_.push_back(texts_[code]);
    std::sort(sortedTexts_.begin(), sortedTexts_.end());
    std::vector<double> rankOfCode(texts_.size());
    for (std::size_t rank = 0; rank < sortedTexts_.size(); ++rank)
        rankOfCode[texts_.intern(sortedTexts_[rank])] = static_cast<double>(rank);
    for (Spread& spread : spreads)
        if (spread.has(Spread::text))
            spread = Spread::point(Spread::text, rankOfCode[static_cast<std::size_t>(spread.low)]);
}

Spread Relation::spreadOf(const Expression& part, Context& context, std::string& key) const {
    const Value value = valueOf(part, context);
    if (steps_.empty() && !value.isError())
        return Spread::point(Spread::number, value.isTruthy() ? 1 : 0);
    if (isByKey_ && !value.isError()) {
        key.clear();
        const std::optional<StringPool::Code> code =
            appendEqualityKey(value, key) ? texts_.find(key) : std::nullopt;
        return code ? Spread::point(Spread::number, *code) : Spread{Spread::nan};
    }
    if (!ranksTexts_ || !value.is(Value::Kind::Str))
        return Spread::of(value);
    const auto next = std::lower_bound(sortedTexts_.begin(), sortedTexts_.end(), value.text());
    const bool isAmongThem = next != sortedTexts_.end() && *next == value.text();
    return Spread::point(Spread::text, static_cast<double>(next - sortedTexts_.begin()) -
                                           (isAmongThem ? 0 : 0.5));
}

Possibilities Relation::outcomes(const Spread* candidates, const Spread* anchors,
                                 std::vector<Spread>& steps) const {
    if (steps_.empty())
        return compareSpreads(Operator::NotEqual, candidates[0], Spread::point(Spread::number, 0));
    if (steps.size() < steps_.size())
        steps.resize(steps_.size());
    const auto spreadAt = [&](std::size_t index) -> const Spread& {
        const Step& step = steps_[index];
        return step.kind == Step::Kind::Candidate ? candidates[step.first]
               : step.kind == Step::Kind::Anchor  ? anchors[step.first]
               : step.kind == Step::Kind::Unbound ? unboundSpreads_[step.first]
                                                  : steps[index];
    };
    for (std::size_t i = 0; i < steps_.size(); ++i) {
        const Step& step = steps_[i];
        if (step.kind == Step::Kind::Arithmetic)
            applyToSpreads(step.op, spreadAt(step.first), spreadAt(step.second), steps[i]);
        else if (step.kind == Step::Kind::Negate)
            applyToSpreads(Operator::Subtract, Spread::of(Value::ofInt(0)), spreadAt(step.first),
                           steps[i]);
        else if (step.kind == Step::Kind::Absolute)
            steps[i] = absoluteOf(spreadAt(step.first));
        else if (step.kind == Step::Kind::Extreme)
            steps[i] = extremeOf(step.op, spreadAt(step.first), spreadAt(step.second));
        if (step.rounding) {
            steps[i].low = step.rounding(steps[i].low);
            steps[i].high = step.rounding(steps[i].high);
        }
    }
    return compareSpreads(comparison_->op, spreadAt(left_), spreadAt(steps_.size() - 1));
}

} // namespace dltl::core
