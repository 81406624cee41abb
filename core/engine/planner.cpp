#include "engine/planner.h"
#include "formula/shapes.h"

#include <map>

namespace dltl::core {
namespace {

bool isWorthSplitting(const Expression& test, int depth) {
    using Kind = Expression::Kind;
    constexpr int deepest = 4;
    constexpr std::size_t widest = 16;
    const bool relatesEvents = (test.variables & presentBit) != 0 && test.variables != presentBit;
    const bool isConnective =
        test.kind == Kind::Not || test.kind == Kind::And || test.kind == Kind::Or;
    if (!relatesEvents || !isConnective || depth == deepest || test.operands.size() > widest)
        return false;
    // The plan runs costly parts last, which must not take one from before what it guards.
    return std::none_of(test.operands.begin(), test.operands.end() - 1,
                        [](const ExpressionPtr& operand) { return operand->isCostly; });
}

class Planner {
public:
    Planner(const BoundFormula& formula, const EventLog& log, Plan& plan)
        : formula_(formula), isClassic_(log.isClassic()), plan_(plan) {}

    /// `present` are the variables that are bound to the event where `f` is evaluated. `isUpper`
    /// asks for where it may be true, and not for where it must.
    Term translate(const Formula& f, VariableSet present, bool isUpper) {
        switch (f.op) {
        case Op::True:
        case Op::False:
            return plan_.constant(f.op == Op::True);
        case Op::Atom:
            return formula_.atoms.contains(&f) ? plan_.atom(formula_.atoms.at(&f))
                                               : plan_.constant(false);
        case Op::Data: {
            const ExpressionPtr test = atPresent(formula_.expressions.at(&f), present);
            return isUpper && !isClassic_ ? !splitTest(test, false, {f.span})
                                          : splitTest(test, true, {f.span});
        }
        case Op::Freeze:
            return translate(f.operand(), present | variableBit(f.variables[0]), isUpper);
        case Op::Per:
            return perValue(f, isUpper);
        case Op::Not:
            return !translate(f.operand(), present, !isUpper);
        case Op::And:
            return plan_.allOf(translateOperands(f, present, isUpper));
        case Op::Or:
            return plan_.anyOf(translateOperands(f, present, isUpper));
        case Op::Implies:
            return plan_.anyOf({!translate(f.operand(0), present, !isUpper),
                                translate(f.operand(1), present, isUpper)});
        case Op::Iff:
            return equivalence(f, present, isUpper);
        default:
            return plan_.freeze(present, temporal(f, translateOperands(f, 0, isUpper)));
        }
    }

private:
    std::vector<Term> translateOperands(const Formula& f, VariableSet present, bool isUpper) {
        std::vector<Term> terms;
        for (const FormulaPtr& operand : f.operands)
            terms.push_back(translate(*operand, present, isUpper));
        return terms;
    }

    /// Unknown at an event that lacks the value.
    Term perValue(const Formula& f, bool isUpper) {
        const Term body = translate(f.operand(), 0, isUpper);
        if (!formula_.expressions.contains(&f))
            return plan_.per(nullptr, body);
        const ExpressionPtr& isKnown = formula_.expressions.at(&f);
        const Column* key = isKnown->operand().column;
        const Term known =
            key->hasMissing() ? plan_.test(isKnown, true, 0, f.span) : plan_.constant(true);
        const Term inGroup = plan_.per(isOfOneEvent(f.operand()) ? nullptr : key, body);
        return isUpper ? plan_.anyOf({!known, inGroup}) : plan_.allOf({known, inGroup});
    }

    /// Remembered, since each level asks for both bounds of the next.
    Term equivalence(const Formula& f, VariableSet present, bool isUpper) {
        const auto key = std::tuple(&f, present, isUpper);
        if (const auto known = equivalences_.find(key); known != equivalences_.end())
            return known->second;
        const std::vector<Term> same = translateOperands(f, present, isUpper);
        const std::vector<Term> other = isClassic_ ? same : translateOperands(f, present, !isUpper);
        return equivalences_[key] =
                   same == other
                       ? !plan_.differ(same[0], same[1])
                       : plan_.anyOf({plan_.allOf(same), plan_.allOf({!other[0], !other[1]})});
    }

    Term temporal(const Formula& f, const std::vector<Term>& terms) {
        const Direction direction = looksBack(f.op) ? Direction::Past : Direction::Future;
        const Term always = plan_.constant(true);
        switch (f.op) {
        case Op::LastEvent:
        case Op::FirstEvent:
            return !plan_.step(direction, 1, always);
        case Op::Next:
        case Op::Previous:
            return plan_.step(direction, f.count, terms[0]);
        case Op::WeakNext:
        case Op::WeakPrevious:
            return !plan_.step(direction, 1, !terms[0]);
        case Op::Eventually:
        case Op::Once:
            return plan_.until(direction, always, terms[0]);
        case Op::Always:
        case Op::Historically:
            return !plan_.until(direction, always, !terms[0]);
        case Op::NextRun:
        case Op::PreviousRun:
            return plan_.run(direction, f.count, terms[0]);
        case Op::Release:
            return !plan_.until(direction, !terms[0], !terms[1]);
        default:
            return plan_.until(direction, terms[0], terms[1], f.op == Op::WeakUntil);
        }
    }

    struct Split {
        Span span;
        int depth = 0;
        VariableSet guards = 0; ///< Those of the parts that Python would have run before.
    };

    /// Lifts the `and`, `or` and `not` of an expression that relates events into the plan, where
    /// a leading part on one event becomes a column and a comparison can be indexed.
    Term splitTest(const ExpressionPtr& test, bool expected, Split split) {
        if (!isWorthSplitting(*test, split.depth))
            return plan_.test(test, expected, split.guards, split.span);
        ++split.depth;
        if (test->kind == Expression::Kind::Not)
            return splitTest(test->operands[0], !expected, split);
        return splitJunction(test->operands, test->kind == Expression::Kind::And, expected, split);
    }

    /// On a .mod log an exception ends the whole expression. So an operand gets its turn only if
    /// those before it came out as `goesOn`, which is more than their not being the opposite.
    /// Elsewhere it is unknown, and any one operand may decide.
    Term splitJunction(std::span<const ExpressionPtr> operands, bool goesOn, bool expected,
                       Split split) {
        if (operands.size() == 1)
            return splitTest(operands[0], expected, split);
        Split later = split;
        later.guards |= operands[0]->variables & ~presentBit;
        Term rest = splitJunction(operands.subspan(1), goesOn, expected, later);
        if (expected == goesOn || isClassic_)
            rest = plan_.allOf({splitTest(operands[0], goesOn, split), rest});
        return expected == goesOn ? rest
                                  : plan_.anyOf({splitTest(operands[0], expected, split), rest});
    }

    std::map<std::tuple<const Formula*, VariableSet, bool>, Term> equivalences_;
    const BoundFormula& formula_;
    bool isClassic_;
    Plan& plan_;
};

} // namespace

Term planFormula(const BoundFormula& formula, const EventLog& log, bool unknownHolds, Plan& plan) {
    return Planner(formula, log, plan).translate(*formula.formula, 0, unknownHolds);
}

} // namespace dltl::core
