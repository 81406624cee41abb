#include "engine/naive.h"

#include "expr/evaluate.h"
#include "log/groups.h"

#include <map>
#include <utility>

namespace dltl::core {
namespace {

/// Kleene's three values, in the order that makes "and" the least and "or" the greatest.
enum class Kleene { False, Unknown, True };

constexpr Kleene kleeneOf(bool value) {
    return value ? Kleene::True : Kleene::False;
}

constexpr Kleene operator!(Kleene value) {
    return value == Kleene::Unknown ? value : kleeneOf(value == Kleene::False);
}

class NaiveEvaluator {
public:
    NaiveEvaluator(const BoundFormula& formula, const EventLog& log, Job& job)
        : formula_(formula), log_(log), job_(job), context_(log, job) {}

    Evaluation run(bool unknownHolds) {
        Evaluation result{BitVector(log_.eventCount())};
        job_.beginStage(log_.eventCount());
        for (std::size_t trace = 0; trace < log_.traceCount(); ++trace) {
            trace_ = groupOf(log_.eventsOf(trace).begin, nullptr, log_);
            for (Position i = 0; exists(i); ++i) {
                const Kleene value = truthOf(*formula_.formula, i);

                if (value >= (unknownHolds ? Kleene::Unknown : Kleene::True))
                    result.truth.set(event(i));
                job_.advance(1);
            }
        }
        for (const auto& [offset, fault] : faults_)
            result.faults.push_back(fault);
        result.caveats = context_.caveats;
        result.hasMetUnknown = hasMetUnknown_;
        return result;
    }

private:
    using Position = std::int64_t;

    bool exists(Position i) const { return i >= 0 && i < std::ssize(trace_); }

    Kleene truthOf(const Formula& f, Position i) {
        using enum Kleene;
        job_.throwIfCancelled();
        const auto operand = [&](std::size_t index) {
            return [this, &f, index](Position j) { return truthOf(f.operand(index), j); };
        };
        const auto left = operand(0);
        const auto right = operand(1);
        const auto notLeft = [&](Position j) { return !left(j); };
        const auto notRight = [&](Position j) { return !right(j); };
        const auto anything = [](Position) { return True; };
        const Position k = f.count;
        Kleene result = True;
        switch (f.op) {
        case Op::True:
        case Op::False:
            return kleeneOf(f.op == Op::True);
        case Op::Atom:
            return kleeneOf(formula_.atoms.contains(&f) &&
                            log_.hasAtom(event(i), formula_.atoms.at(&f)));
        case Op::Data:
            return truthOfData(f, i);
        case Op::LastEvent:
            return kleeneOf(!exists(i + 1));
        case Op::FirstEvent:
            return kleeneOf(!exists(i - 1));
        case Op::Not:
            return !left(i);
        case Op::And:
        case Op::Or:
            for (std::size_t n = 0; n < f.operands.size() && result != False; ++n)
                result = std::min(result, f.op == Op::And ? operand(n)(i) : !operand(n)(i));
            return f.op == Op::And ? result : !result;
        case Op::Implies:
            result = !left(i);
            return result == True ? True : std::max(result, right(i));
        case Op::Iff: {
            const Kleene a = left(i);
            const Kleene b = right(i);
            return a == Unknown || b == Unknown ? Unknown : kleeneOf(a == b);
        }
        case Op::Next:
            return exists(i + k) ? left(i + k) : False;
        case Op::Previous:
            return exists(i - k) ? left(i - k) : False;
        case Op::WeakNext:
            return exists(i + 1) ? left(i + 1) : True;
        case Op::WeakPrevious:
            return exists(i - 1) ? left(i - 1) : True;
        case Op::Eventually:
            return until(anything, left, i, +1);
        case Op::Once:
            return until(anything, left, i, -1);
        case Op::Always:
            return !until(anything, notLeft, i, +1);
        case Op::Historically:
            return !until(anything, notLeft, i, -1);
        case Op::NextRun:
            return throughout(f.operand(), i, i + k - 1);
        case Op::PreviousRun:
            return throughout(f.operand(), i - k + 1, i);
        case Op::Until:
            return until(left, right, i, +1);
        case Op::Since:
            return until(left, right, i, -1);
        case Op::WeakUntil:
            result = until(left, right, i, +1);
            return result == True ? True : std::max(result, !until(anything, notLeft, i, +1));
        case Op::Release:
            return !until(notLeft, notRight, i, +1);
        case Op::Per:
            return perValue(f, event(i));
        case Op::Freeze:
            break;
        }
        EventIndex& variable = context_.bindings[f.variables[0] - 'a'];
        const EventIndex outer = std::exchange(variable, event(i));
        result = left(i);
        variable = outer;
        return result;
    }

    /// Going from i by `step`: `goal` at some event, and `meanwhile` at each one before it.
    template <typename Meanwhile, typename Goal>
    Kleene until(const Meanwhile& meanwhile, const Goal& goal, Position i, Position step) const {
        Kleene best = Kleene::False;
        Kleene soFar = Kleene::True;
        for (Position j = i; exists(j) && best < soFar; j += step)
            if (best = std::max(best, std::min(soFar, goal(j))); best < soFar)
                soFar = std::min(soFar, meanwhile(j));
        return best;
    }

    Kleene throughout(const Formula& f, Position from, Position to) {
        Kleene all = Kleene::True;
        for (Position j = from; j <= to && all != Kleene::False; ++j)
            all = std::min(all, exists(j) ? truthOf(f, j) : Kleene::False);
        return all;
    }

    Kleene truthOfData(const Formula& data, Position i) {
        const Value value = evaluateCondition(data.span, *formula_.expressions.at(&data), context_);
        if (!value.isError())
            return kleeneOf(value.isTruthy());
        if (!value.isMissing() && !faults_.contains(data.span.begin))
            faults_[data.span.begin] = {data.span, event(i), std::string(value.text())};
        hasMetUnknown_ = !log_.isClassic();
        return log_.isClassic() ? Kleene::False : Kleene::Unknown;
    }

    Kleene perValue(const Formula& per, EventIndex here) {
        const Column* key = formula_.expressions.contains(&per)
                                ? formula_.expressions.at(&per)->operand().column
                                : nullptr;
        std::vector<EventIndex> outer = std::exchange(trace_, searchedGroupOf(here, key, log_));
        const Kleene value =
            trace_.empty()
                ? Kleene::Unknown
                : truthOf(per.operand(), std::ranges::find(trace_, here) - trace_.begin());
        hasMetUnknown_ = hasMetUnknown_ || trace_.empty();
        trace_ = std::move(outer);
        return value;
    }

    EventIndex event(Position i) const { return trace_[i]; }

    const BoundFormula& formula_;
    const EventLog& log_;
    Job& job_;
    Context context_;
    std::vector<EventIndex> trace_;
    std::map<std::size_t, DataFault> faults_;
    bool hasMetUnknown_ = false;
};

} // namespace

Evaluation evaluateNaively(const BoundFormula& formula, bool unknownHolds, const EventLog& log,
                           Job& job) {
    return NaiveEvaluator(formula, log, job).run(unknownHolds);
}

} // namespace dltl::core
