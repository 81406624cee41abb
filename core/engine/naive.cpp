#include "engine/naive.h"

#include "expr/evaluate.h"

#include <map>
#include <utility>

namespace dltl::core {
namespace {

class NaiveEvaluator {
public:
    NaiveEvaluator(const BoundFormula& formula, const EventLog& log, Job& job)
        : formula_(formula), log_(log), job_(job), context_(log, job) {}

    Evaluation run() {
        Evaluation result{BitVector(log_.eventCount())};
        job_.beginStage(log_.eventCount());
        for (std::size_t trace = 0; trace < log_.traceCount(); ++trace) {
            trace_ = log_.eventsOf(trace);
            for (Position i = trace_.begin; exists(i); ++i) {
                if (holds(*formula_.formula, i))
                    result.truth.set(i);
                job_.advance(1);
            }
        }
        for (const auto& [offset, fault] : faults_)
            result.faults.push_back(fault);
        result.caveats = context_.caveats;
        return result;
    }

private:
    using Position = std::int64_t;

    bool exists(Position i) const { return i >= trace_.begin && i < trace_.end; }

    bool holds(const Formula& f, Position i) {
        job_.throwIfCancelled();
        const auto operand = [&](std::size_t index) {
            return [this, &f, index](Position j) { return holds(f.operand(index), j); };
        };
        const auto left = operand(0);
        const auto right = operand(1);
        const auto notLeft = [&](Position j) { return !left(j); };
        const auto notRight = [&](Position j) { return !right(j); };
        const auto anything = [](Position) { return true; };
        const auto holdsHere = [&](const FormulaPtr& part) { return holds(*part, i); };
        const Position k = f.count;

        switch (f.op) {
        case Op::True:
        case Op::False:
            return f.op == Op::True;
        case Op::Atom:
            return formula_.atoms.contains(&f) && log_.hasAtom(event(i), formula_.atoms.at(&f));
        case Op::Data:
            return isTruthy(f, i);
        case Op::LastEvent:
            return !exists(i + 1);
        case Op::FirstEvent:
            return !exists(i - 1);
        case Op::Not:
            return !left(i);
        case Op::And:
            return std::all_of(f.operands.begin(), f.operands.end(), holdsHere);
        case Op::Or:
            return std::any_of(f.operands.begin(), f.operands.end(), holdsHere);
        case Op::Implies:
            return !left(i) || right(i);
        case Op::Iff:
            return left(i) == right(i);
        case Op::Next:
            return exists(i + k) && left(i + k);
        case Op::Previous:
            return exists(i - k) && left(i - k);
        case Op::WeakNext:
            return !exists(i + 1) || left(i + 1);
        case Op::WeakPrevious:
            return !exists(i - 1) || left(i - 1);
        case Op::Eventually:
            return until(anything, left, i, +1);
        case Op::Once:
            return until(anything, left, i, -1);
        case Op::Always:
            return !until(anything, notLeft, i, +1);
        case Op::Historically:
            return !until(anything, notLeft, i, -1);
        case Op::NextRun:
            return holdsThroughout(f.operand(), i, i + k - 1);
        case Op::PreviousRun:
            return holdsThroughout(f.operand(), i - k + 1, i);
        case Op::Until:
            return until(left, right, i, +1);
        case Op::Since:
            return until(left, right, i, -1);
        case Op::WeakUntil:
            return until(left, right, i, +1) || !until(anything, notLeft, i, +1);
        case Op::Release:
            return !until(notLeft, notRight, i, +1);
        case Op::Freeze:
            break;
        }
        EventIndex& variable = context_.bindings[f.variables[0] - 'a'];
        const EventIndex outer = std::exchange(variable, event(i));
        const bool result = left(i);
        variable = outer;
        return result;
    }

    /// Going from i by `step`: `goal` at some event, and `meanwhile` at each one before it.
    template <typename Meanwhile, typename Goal>
    bool until(const Meanwhile& meanwhile, const Goal& goal, Position i, Position step) const {
        for (Position j = i; exists(j); j += step) {
            if (goal(j))
                return true;
            if (!meanwhile(j))
                return false;
        }
        return false;
    }

    bool holdsThroughout(const Formula& f, Position from, Position to) {
        for (Position j = from; j <= to; ++j)
            if (!exists(j) || !holds(f, j))
                return false;
        return true;
    }

    bool isTruthy(const Formula& data, Position i) {
        const Value value = evaluateAt(data.span, *formula_.expressions.at(&data), context_);
        if (!value.isError())
            return value.isTruthy();
        if (!faults_.contains(data.span.begin))
            faults_[data.span.begin] = {data.span, event(i), std::string(value.text())};
        return false;
    }

    static EventIndex event(Position i) { return static_cast<EventIndex>(i); }

    const BoundFormula& formula_;
    const EventLog& log_;
    Job& job_;
    Context context_;
    EventRange trace_;
    std::map<std::size_t, DataFault> faults_;
};

} // namespace

Evaluation evaluateNaively(const BoundFormula& formula, const EventLog& log, Job& job) {
    return NaiveEvaluator(formula, log, job).run();
}

} // namespace dltl::core
