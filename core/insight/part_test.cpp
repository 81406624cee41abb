#include "insight/part_test.h"

#include "expr/evaluate.h"
#include "formula/shapes.h"

namespace dltl::core {

PartTest::PartTest(const FormulaPtr& part, const TestInputs& inputs) : anchors_(inputs.anchors) {
    if (!part || part->op == Op::True)
        return;
    const bool readsAnchor = (part->freeVariables & anchors_) != 0;
    if (!readsAnchor || (part->op == Op::Data && (part->freeVariables & ~anchors_) == 0)) {
        kind_ = readsAnchor ? Kind::AtAnchor : Kind::AtEvent;
        possible_ = sure_ = inputs.checker.truthOf(part, {}, inputs.care, inputs.job) & inputs.care;
        if (const BitVector rest = inputs.care - sure_;
            !inputs.checker.log().isClassic() && findSubformula(*part, Op::Data) != nullptr)
            possible_ |=
                inputs.checker.truthOf(part, {}, rest, inputs.job, {.unknownHolds = true}) & rest;
    } else if (part->op == Op::Data) {
        kind_ = Kind::OfBoth;
        expression_ = inputs.checker.compiled(*part, inputs.isAcrossCases);
        inputs.checker.addTotals(*expression_, inputs.care, inputs.job, inputs.totals);
    } else {
        kind_ = part->op == Op::Not                             ? Kind::Negation
                : part->op == Op::Or || part->op == Op::Implies ? Kind::Any
                                                                : Kind::All;
        for (const FormulaPtr& operand : part->operands)
            operands_.emplace_back(part->op == Op::Implies && operands_.empty()
                                       ? applied(Op::Not, {operand})
                                       : operand,
                                   inputs);
    }
}

bool PartTest::holds(EventIndex anchor, EventIndex event, Context& context, bool mayBe) const {
    const auto holdsToo = [&](const PartTest& it) {
        return it.holds(anchor, event, context, mayBe);
    };
    switch (kind_) {
    case Kind::All:
        return std::ranges::all_of(operands_, holdsToo);
    case Kind::Any:
        return std::ranges::any_of(operands_, holdsToo);
    case Kind::Negation:
        return !operands_[0].holds(anchor, event, context, !mayBe);
    case Kind::AtEvent:
    case Kind::AtAnchor:
        return (mayBe ? possible_ : sure_)[kind_ == Kind::AtEvent ? event : anchor];
    case Kind::OfBoth:
        break;
    }
    for (VariableSet rest = expression_->variables; rest != 0; rest &= rest - 1)
        context.bindings[std::countr_zero(rest)] = (rest & -rest & anchors_) != 0 ? anchor : event;
    const Value value = evaluateCondition({}, *expression_, context);
    return value.isError() ? mayBe && !context.log.isClassic() : value.isTruthy();
}

BitVector PartTest::candidates(BitVector among) const {
    if (kind_ == Kind::AtEvent)
        among &= possible_;
    if (kind_ == Kind::All)
        for (const PartTest& operand : operands_)
            among = operand.candidates(std::move(among));
    return among;
}

} // namespace dltl::core
