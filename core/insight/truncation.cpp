// These are the weak and strong views of a truncated path, after Eisner and others (CAV 2003).
#include "insight/truncation.h"

#include "engine/proof.h"
#include "formula/shapes.h"

namespace dltl::core {
namespace {

VariableSet variablesFrozenBy(const FormulaPtr& formula) {
    return formula->op == Op::Freeze
               ? variableBit(formula->variables[0]) | variablesFrozenBy(formula->operands[0])
               : 0;
}

class Views {
public:
    explicit Views(const DataWords& data) : data_(data) {}

    /// Weak: true unless the trace so far refutes it. Strong: true only if no more is needed.
    FormulaPtr of(const FormulaPtr& formula, bool isWeak) const {
        // An equivalence would double at each level. As it stands, it lies between the two views.
        if (formula->operands.empty() || formula->op == Op::Iff)
            return formula;
        std::vector<FormulaPtr> parts;
        for (const FormulaPtr& operand : formula->operands) {
            const bool isNegated =
                formula->op == Op::Not || (formula->op == Op::Implies && parts.empty());
            parts.push_back(of(operand, isWeak != isNegated));
        }
        return isWeak ? weak(*formula, std::move(parts)) : strong(*formula, std::move(parts));
    }

private:
    FormulaPtr weak(const Formula& node, std::vector<FormulaPtr> parts) const {
        if (node.op == Op::Next)
            return applied(Op::Not, {withOperands(node, {applied(Op::Not, parts)})});
        // The end is looked at first and by itself, which spares nearly all searches for the goal.
        if (node.op == Op::Eventually)
            return junction(Op::Or, {applied(Op::Eventually, {pendingAtEnd(node.operands[0])}),
                                     withOperands(node, std::move(parts))});
        if (node.op == Op::Until)
            parts[1] = junction(
                Op::Or, {junction(Op::And, {pendingAtEnd(node.operands[1]), parts[0]}), parts[1]});
        if (node.op == Op::NextRun)
            return junction(Op::Or,
                            {withOperands(node, node.operands), applied(Op::Always, parts)});
        return withOperands(node, std::move(parts));
    }

    static FormulaPtr strong(const Formula& node, std::vector<FormulaPtr> parts) {
        switch (node.op) {
        case Op::Always:
            return constantFormula(false);
        case Op::WeakNext:
            return applied(Op::Next, std::move(parts));
        case Op::WeakUntil:
            return applied(Op::Until, std::move(parts));
        case Op::Release:
            return applied(
                Op::And, {withOperands(node, parts), applied(Op::Eventually, {node.operands[0]})});
        default:
            return withOperands(node, std::move(parts));
        }
    }

    /// The last event, if it is still in time for the goal.
    FormulaPtr pendingAtEnd(const FormulaPtr& goal) const {
        std::vector<FormulaPtr> parts = {applied(Op::LastEvent)};
        const VariableSet sought = variablesFrozenBy(goal);
        for (const FormulaPtr& conjunct : conjunctsInside(goal))
            if (isOfOneEvent(*conjunct))
                parts.push_back(attainabilityOf(conjunct, sought));
        return underFreezesOf(goal, junction(Op::And, parts));
    }

    FormulaPtr attainabilityOf(const FormulaPtr& conjunct, VariableSet sought) const {
        const FormulaPtr inside = insideFreezes(conjunct);
        sought |= variablesFrozenBy(conjunct);
        if (inside->op == Op::Data)
            return underFreezesOf(conjunct, data_.attainabilityOf(inside, sought));
        bool mayRuleOut = false;
        forEachSubformula(*inside, [&](const Formula& part) {
            mayRuleOut =
                mayRuleOut || (part.op == Op::Data &&
                               data_.attainabilityOf(makeFormula(part), sought)->op != Op::True);
        });
        return mayRuleOut ? conjunct : constantFormula(true);
    }

    const DataWords& data_;
};

} // namespace

bool failsOnlyByEnding(const FormulaPtr& formula, std::size_t trace, const BitVector& breaches,
                       const DataWords& data, Checker& checker, Job& job) {
    const EventRange events = checker.log().eventsOf(trace);
    const Views views(data);
    return std::ranges::none_of(conjunctsOf(formula), [&](const FormulaPtr& part) {
        const bool isAlways = part->op == Op::Always;
        return firstWith(views.of(isAlways ? part->operands[0] : part, true), false,
                         {events.begin, isAlways ? events.end : events.begin + 1},
                         isAlways ? &breaches : nullptr, checker, job)
            .has_value();
    });
}

} // namespace dltl::core
