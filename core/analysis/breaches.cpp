#include "analysis/breaches.h"

#include "engine/kernels.h"

namespace dltl::core {
namespace {

class BreachFinder {
public:
    BreachFinder(const EventLog& log, Reading reading, Checker& checker, Job& job)
        : reading_(reading), checker_(checker), job_(job), past_(log, Direction::Past),
          future_(log, Direction::Future) {}

    /// The events to blame for `formula` not being `wanted` at each of `at`. None where only the
    /// end of the trace is to blame.
    BitVector blame(const Formula& formula, bool wanted, const BitVector& at) {
        if (!at.any())
            return at;
        switch (formula.op) {
        case Op::Not:
            return blame(formula.operand(), !wanted, at);
        case Op::And:
        case Op::Or:
            return blameOperands(formula, wanted, at);
        case Op::Implies:
            return wanted ? blameBrokenPromise(formula, at) : blameOperands(formula, wanted, at);
        case Op::Freeze:
            return formula.operand().freeVariables == 0 ? blame(formula.operand(), wanted, at) : at;
        case Op::Always:
        case Op::Eventually:
            if (wanted != (formula.op == Op::Always))
                return BitVector(at.size());
            return where(formula.operands[0], !wanted, past_.eventually(at));
        case Op::Next:
        case Op::WeakNext:
            return blame(formula.operand(), wanted, past_.step(at, formula.count));
        case Op::Until:
        case Op::WeakUntil:
            return firstFrom(at, formula.operands[wanted ? 0 : 1], !wanted);
        case Op::Release:
            return firstFrom(at, formula.operands[wanted ? 1 : 0], !wanted);
        default:
            return at;
        }
    }

private:
    BitVector where(const FormulaPtr& formula, bool value, const BitVector& among) {
        return checker_.where(formula, value, {}, among, job_, reading_);
    }

    BitVector blameOperands(const Formula& formula, bool wanted, const BitVector& at) {
        BitVector blamed(at.size());
        for (std::size_t i = 0; i < formula.operands.size(); ++i) {
            const bool helps = formula.op == Op::Implies && i == 0 ? !wanted : wanted;
            blamed |= blame(formula.operand(i), helps, where(formula.operands[i], !helps, at));
        }
        return blamed;
    }

    /// The condition is blamed only where no event is to blame for the consequence.
    BitVector blameBrokenPromise(const Formula& implication, const BitVector& at) {
        const BitVector blamed = blame(implication.operand(1), true, at);
        return blamed | blame(implication.operand(0), false, at - future_.eventually(blamed));
    }

    /// The first event, from each of `at` on, where the formula has the value.
    BitVector firstFrom(const BitVector& at, const FormulaPtr& formula, bool value) {
        const BitVector found = where(formula, value, past_.eventually(at));
        return found & past_.until(past_.step(~found, 1), at);
    }

    Reading reading_;
    Checker& checker_;
    Job& job_;
    Kernels past_;
    Kernels future_;
};

} // namespace

BitVector findBreaches(const Result& result, Checker& checker, Job& job) {
    const Outcomes& outcomes = *result.outcomes;
    const EventLog& log = outcomes.log();
    const BitVector violated = outcomes.violatedStarts();
    BitVector blamed(log.eventCount());
    for (const Outcome outcome : {Outcome::Pending, Outcome::Unknown, Outcome::Failed})
        if (outcomes.tally().of(outcome) > 0)
            blamed |= BreachFinder(log, result.readingThatFails(outcome), checker, job)
                          .blame(*result.tree, true, outcomes.startsWith(outcome));
    const Kernels past(log, Direction::Past);
    return blamed | ((log.lastEvents() & past.eventually(violated)) - past.eventually(blamed));
}

} // namespace dltl::core
