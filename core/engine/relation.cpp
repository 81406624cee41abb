#include "engine/relation.h"

#include "engine/binding.h"
#include "expr/comparison.h"

namespace dltl::core {

std::optional<Relation> Relation::of(const PlanNode& test) {
    const Expression& comparison = *test.test;
    if (comparison.kind != Expression::Kind::Compare || comparison.op > Operator::GreaterEqual)
        return std::nullopt;
    Relation relation(test);
    const std::optional<std::size_t> left = relation.addSteps(comparison.operand(0));
    if (!left || !relation.addSteps(comparison.operand(1)))
        return std::nullopt;
    relation.left_ = *left;
    const bool isDirect = relation.steps_.size() == 2;
    relation.isByKey_ = isDirect && comparison.op <= Operator::NotEqual;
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

    const bool isArithmetic = expression.kind == Kind::Binary && expression.op <= Operator::Divide;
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
    return add({Step::Kind::Arithmetic, expression.op, *first, *second});
}

void Relation::appendCandidateSpreads(std::size_t part, std::span<const EventIndex> events,
                                      Context& context, std::vector<Spread>& spreads) {
    std::string key;
    for (const EventIndex event : events) {
        context.job.throwIfCancelled();
        context.bindings[presentVariable] = event;
        const Value value = evaluateAt(test_->span, *candidateParts_[part], context);
        key.clear();
        if (isByKey_ && !value.isError())
            spreads.push_back(appendEqualityKey(value, key)
                                  ? Spread::point(Spread::number, texts_.intern(key))
                                  : Spread{Spread::nan});
        else if (ranksTexts_ && value.is(Value::Kind::Str))
            spreads.push_back(Spread::point(Spread::text, texts_.intern(value.text())));
        else
            spreads.push_back(Spread::of(value));
    }
    if (ranksTexts_)
        rankTexts(spreads);
}

/// Replaces the codes of strings by their ranks.
void Relation::rankTexts(std::vector<Spread>& spreads) {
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

Spread Relation::anchorSpread(std::size_t part, Context& context, std::string& key) const {
    const Value value = evaluateAt(test_->span, *anchorParts_[part], context);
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

Outcomes Relation::outcomes(const Spread* candidates, std::size_t stride,
                            const Spread* anchors) const {
    const auto valueOf = [&](const auto& self, std::size_t index) -> Spread {
        const Step& step = steps_[index];
        switch (step.kind) {
        case Step::Kind::Candidate:
            return candidates[step.first * stride];
        case Step::Kind::Anchor:
            return anchors[step.first];
        case Step::Kind::Arithmetic:
            return applyToSpreads(step.op, self(self, step.first), self(self, step.second));
        case Step::Kind::Negate:
            return applyToSpreads(Operator::Subtract, Spread::of(Value::ofInt(0)),
                                  self(self, step.first));
        case Step::Kind::Absolute:
            break;
        }
        return absoluteOf(self(self, step.first));
    };
    return compareSpreads(test_->test->op, valueOf(valueOf, left_),
                          valueOf(valueOf, steps_.size() - 1));
}

} // namespace dltl::core
