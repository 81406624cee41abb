#include "engine/relation.h"

#include "expr/comparison.h"
#include "expr/evaluate.h"

namespace dltl::core {

std::optional<Relation> Relation::of(const PlanNode& test) {
    const Expression& comparison = *test.test;
    Relation relation(test);
    if (comparison.variables == presentBit) {
        relation.candidateParts_ = {&comparison};
        return relation;
    }
    if (comparison.kind != Expression::Kind::Compare || !isRelational(comparison.op))
        return std::nullopt;
    const std::optional<std::size_t> left = relation.addSteps(comparison.operand(0));
    if (!left || !relation.addSteps(comparison.operand(1)))
        return std::nullopt;
    relation.left_ = *left;
    const bool isDirect = relation.steps_.size() == 2;
    relation.isByKey_ = isDirect && isEquality(comparison.op);
    relation.ranksTexts_ = isDirect && !relation.isByKey_;
    return relation;
}

std::optional<std::size_t> Relation::addSteps(const Expression& expression) {
    using Kind = Expression::Kind;
    const auto add = [&](Step step) {
        steps_.push_back(step);
        return steps_.size() - 1;
    };
    if (expression.variables == presentBit || (expression.variables & presentBit) == 0) {
        const bool isCandidate = expression.variables == presentBit;
        std::vector<const Expression*>& parts = isCandidate ? candidateParts_ : anchorParts_;
        parts.push_back(&expression);
        return add(
            {isCandidate ? Step::Kind::Candidate : Step::Kind::Anchor, {}, parts.size() - 1});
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
        if (step.rounding) {
            steps[i].low = step.rounding(steps[i].low);
            steps[i].high = step.rounding(steps[i].high);
        }
    }
    return compareSpreads(test_->test->op, spreadAt(left_), spreadAt(steps_.size() - 1));
}

} // namespace dltl::core
