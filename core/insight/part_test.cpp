#include "insight/part_test.h"

#include "expr/evaluate.h"
#include "formula/shapes.h"

namespace dltl::core {

PartTest::PartTest(const FormulaPtr& part, const TestMaking& making) : anchors_(making.anchors) {
    if (!part || part->op == Op::True)
        return;
    const bool readsAnchor = (part->freeVariables & anchors_) != 0;
    if (!readsAnchor || (part->op == Op::Data && (part->freeVariables & ~anchors_) == 0)) {
        kind_ = readsAnchor ? Kind::AtAnchor : Kind::AtEvent;
        possible_ = sure_ = making.checker.truthOf(part, {}, making.care, making.job) & making.care;
        if (const BitVector rest = making.care - sure_;
            !making.checker.log().isClassic() && findSubformula(*part, Op::Data) != nullptr)
            possible_ |=
                making.checker.truthOf(part, {}, rest, making.job, {.unknownHolds = true}) & rest;
    } else if (part->op == Op::Data) {
        kind_ = Kind::OfBoth;
        expression_ = making.checker.compiled(*part, making.isAcrossCases);
        making.checker.addTotals(*expression_, making.care, making.job, making.totals);
    } else {
        kind_ = part->op == Op::Not                             ? Kind::Negation
                : part->op == Op::Or || part->op == Op::Implies ? Kind::Any
                                                                : Kind::All;
        for (const FormulaPtr& operand : part->operands)
            operands_.emplace_back(part->op == Op::Implies && operands_.empty()
                                       ? applied(Op::Not, {operand})
                                       : operand,
                                   making);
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
