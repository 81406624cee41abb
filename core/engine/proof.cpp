#include "engine/proof.h"

#include "engine/kernels.h"
#include "formula/shapes.h"

#include <utility>

namespace dltl::core {
namespace {

using Found = std::optional<EventIndex>;

/// Asks the engine about parts of a formula, under one set of bindings.
struct PartChecker {
    Checker& checker;
    Job& job;
    Reading reading;
    Bindings bindings{};

    std::vector<Pin> pinsOf(const Formula& formula) const {
        std::vector<Pin> pins;
        for (char letter = 'a'; letter <= 'z'; ++letter)
            if ((formula.freeVariables & variableBit(letter)) != 0)
                pins.push_back({variableBit(letter), bindings[letter - 'a']});
        return pins;
    }

    /// Whether it is true at each event. Being nowhere false would allow pending and unknown.
    bool isThroughout(const FormulaPtr& formula, EventRange range) const {
        BitVector care(checker.log().eventCount());
        care.assign(range.begin, range.end, true);
        return checker.where(formula, true, pinsOf(*formula), care, job, reading).count() ==
               range.size();
    }

    /// The nearest event of the range with that value, looking at ever longer stretches.
    Found find(const FormulaPtr& formula, bool value, EventRange range, Direction direction,
               const BitVector* among = nullptr) const {
        constexpr std::size_t growth = 16;
        const bool isForward = direction == Direction::Future;
        const std::vector<Pin> pins = pinsOf(*formula);
        if (among != nullptr && isForward)
            range.begin = static_cast<EventIndex>(
                std::min<std::size_t>(among->findFirst(range.begin, range.end), range.end));
        for (std::size_t length = among != nullptr ? 1 : 256; !range.empty(); length *= growth) {
            const auto taken = static_cast<EventIndex>(std::min(length, range.size()));
            const EventIndex begin = isForward ? range.begin : range.end - taken;
            (isForward ? range.begin : range.end) = isForward ? begin + taken : begin;
            BitVector care(checker.log().eventCount());
            care.assign(begin, begin + taken, true);
            if (among != nullptr && !(care &= *among).any())
                continue;
            care = checker.where(formula, value, pins, std::move(care), job, reading);
            const std::size_t found = isForward ? care.findFirst(begin, begin + taken)
                                                : care.findLast(begin, begin + taken);
            if (found != BitVector::npos)
                return static_cast<EventIndex>(found);
        }
        return std::nullopt;
    }

    bool is(const FormulaPtr& formula, bool value, EventIndex event) const {
        return find(formula, value, {event, event + 1}, Direction::Future).has_value();
    }
};

[[noreturn]] void throwInconsistent() {
    throw Failure("there is no explanation, because a proposition now answers otherwise");
}

class Prover {
public:
    Prover(EventRange trace, const ProofHints& hints, Checker& checker, Job& job)
        : trace_(trace), hints_(hints), parts_{checker, job, hints.reading} {}

    Proof prove(const FormulaPtr& formula, EventIndex event, bool value) {
        Proof step{formula, event, value, parts_.bindings};
        switch (formula->op) {
        case Op::Not:
            addPremise(step, 0, event, !value);
            break;
        case Op::And:
        case Op::Or:
            proveJunction(step);
            break;
        case Op::Implies:
        case Op::Iff:
            proveArrow(step);
            break;
        case Op::Freeze: {
            EventIndex& variable = parts_.bindings[formula->variables[0] - 'a'];
            const EventIndex outer = std::exchange(variable, event);
            addPremise(step, 0, event, value);
            variable = outer;
            break;
        }
        case Op::Per: // Its reasons may lie in other traces.
            break;
        default:
            if (!formula->operands.empty())
                proveTemporal(step);
        }
        return step;
    }

private:
    void addPremise(Proof& step, std::size_t operand, EventIndex event, bool value) {
        step.premises.push_back(prove(step.formula->operands[operand], event, value));
    }

    void proveJunction(Proof& step) {
        const std::vector<FormulaPtr>& operands = step.formula->operands;
        const bool needsAll = step.value == (step.formula->op == Op::And);
        // One operand may decide it. Of a rule's own conjuncts, all that fail are shown.
        for (std::size_t i = 0; i < operands.size(); ++i) {
            if (needsAll || parts_.is(operands[i], step.value, step.event)) {
                addPremise(step, i, step.event, step.value);
                if (!needsAll && (step.value || temporalDepth_ > 0))
                    return;
            }
        }
        if (step.premises.empty())
            throwInconsistent();
    }

    void proveArrow(Proof& step) {
        const auto& sides = step.formula->operands;
        const auto is = [&](std::size_t side, bool value) {
            return parts_.is(sides[side], value, step.event);
        };
        const Reading own = parts_.reading;
        if (step.formula->op == Op::Iff) {
            const auto fits = [&](bool left) { return is(0, left) && is(1, left == step.value); };
            // One side may be pending either way while the other is unknown. What has happened so
            // far then tells.
            parts_.reading.pendingHolds = own.pendingHolds && (fits(true) || fits(false));
            const bool left = fits(true);
            addPremise(step, 0, step.event, left);
            addPremise(step, 1, step.event, left == step.value);
            parts_.reading = own;
            return;
        }
        if (step.value && is(0, false))
            return addPremise(step, 0, step.event, false);
        // A demand that is met needs no sure trigger.
        parts_.reading = step.value ? Reading() : own;
        const bool mayBeTriggered = !step.value || is(0, true);
        addPremise(step, 0, step.event, mayBeTriggered);
        parts_.reading = own;
        if (mayBeTriggered)
            addPremise(step, 1, step.event, step.value);
    }

    void proveTemporal(Proof& step) {
        const Op op = step.formula->op;
        ++temporalDepth_;
        if (op == Op::NextRun || op == Op::PreviousRun)
            proveRun(step);
        else if (op <= Op::WeakPrevious)
            proveStep(step);
        else if (op <= Op::Historically)
            proveEver(step);
        else
            proveUntil(step);
        --temporalDepth_;
    }

    /// From the event on, itself included.
    EventRange ahead(const Proof& step) const {
        return looksBack(step.formula->op) ? EventRange{trace_.begin, step.event + 1}
                                           : EventRange{step.event, trace_.end};
    }

    static Direction directionOf(const Proof& step) {
        return looksBack(step.formula->op) ? Direction::Past : Direction::Future;
    }

    /// The first so many events of `ahead`.
    static EventRange firstOf(const Proof& step, std::size_t count) {
        const auto length = static_cast<EventIndex>(count);
        return looksBack(step.formula->op) ? EventRange{step.event + 1 - length, step.event + 1}
                                           : EventRange{step.event, step.event + length};
    }

    static std::size_t distance(const Proof& step, EventIndex other) {
        return std::max(step.event, other) - std::min(step.event, other);
    }

    Found find(const Proof& step, std::size_t operand, bool value, EventRange range) const {
        return parts_.find(step.formula->operands[operand], value, range, directionOf(step));
    }

    void proveStep(Proof& step) {
        const std::uint32_t count = step.formula->count;
        if (count < ahead(step).size())
            addPremise(step, 0,
                       looksBack(step.formula->op) ? step.event - count : step.event + count,
                       step.value);
    }

    void proveRun(Proof& step) {
        const EventRange run =
            firstOf(step, std::min<std::size_t>(step.formula->count, ahead(step).size()));
        if (const Found gap = step.value ? std::nullopt : find(step, 0, false, run))
            addPremise(step, 0, *gap, false);
        else if (step.value || parts_.isThroughout(step.formula->operands[0], run))
            addStretch(step, 0, true, run);
    }

    /// F, O, G and H.
    void proveEver(Proof& step) {
        const Op op = step.formula->op;
        if (step.value == (op == Op::Always || op == Op::Historically))
            return addStretch(step, 0, step.value, ahead(step));
        const FormulaPtr& operand = step.formula->operands[0];
        Found witness;
        if (op == Op::Always && temporalDepth_ == 1) {
            if (hints_.focus && parts_.is(operand, false, *hints_.focus))
                witness = hints_.focus;
            else if (hints_.suspects != nullptr)
                witness =
                    parts_.find(operand, false, ahead(step), Direction::Future, hints_.suspects);
        }
        if (!witness)
            witness = find(step, 0, step.value, ahead(step));
        if (!witness)
            throwInconsistent();
        addPremise(step, 0, *witness, step.value);
    }

    /// U, S, W and R. `f R g` is `!(!f U !g)`.
    void proveUntil(Proof& step) {
        const Op op = step.formula->op;
        const bool yes = op != Op::Release;
        if (step.value == yes) {
            const Found goal = find(step, 1, yes, ahead(step));
            if (!goal && op != Op::WeakUntil)
                throwInconsistent();
            addStretch(step, 0, yes, goal ? firstOf(step, distance(step, *goal)) : ahead(step));
            if (goal)
                addPremise(step, 1, *goal, yes);
            return;
        }
        const Found blocker = find(step, 0, !yes, ahead(step));
        addStretch(step, 1, !yes,
                   blocker ? firstOf(step, distance(step, *blocker) + 1) : ahead(step));
        if (blocker)
            addPremise(step, 0, *blocker, !yes);
    }

    void addStretch(Proof& step, std::size_t operand, bool value, EventRange events) {
        Stretch stretch{step.formula->operands[operand], value, events};
        if (const Found event = value ? triggerIn(stretch, step) : nearMissIn(stretch, step))
            stretch.example.push_back(prove(stretch.formula, *event, value));
        step.stretches.push_back(std::move(stretch));
    }

    Found triggerIn(const Stretch& stretch, const Proof& step) const {
        const FormulaPtr inside = insideFreezes(stretch.formula);
        if (inside->op != Op::Implies)
            return std::nullopt;
        const FormulaPtr trigger = underFreezesOf(stretch.formula, inside->operands[0]);
        const bool hasFocus = hints_.focus && temporalDepth_ == 1 &&
                              stretch.events.begin <= *hints_.focus &&
                              *hints_.focus < stretch.events.end;
        return hasFocus && parts_.is(trigger, true, *hints_.focus)
                   ? hints_.focus
                   : parts_.find(trigger, true, stretch.events, directionOf(step));
    }

    /// The nearest event that meets the most of the conjuncts, taken from the left.
    Found nearMissIn(Stretch& stretch, const Proof& step) const {
        constexpr std::size_t mostTried = 8;
        const std::vector<FormulaPtr> conjuncts = conjunctsInside(stretch.formula);
        std::vector<FormulaPtr> met;
        EventRange rest = stretch.events;
        Found best;
        while (met.size() < std::min(conjuncts.size() - 1, mostTried)) {
            met.push_back(conjuncts[met.size()]);
            const Found found = parts_.find(underFreezesOf(stretch.formula, junction(Op::And, met)),
                                            true, rest, directionOf(step));
            if (!found)
                break;
            if (best && found != best)
                stretch.distinction = junction(Op::And, met);
            best = found;
            rest = looksBack(step.formula->op) ? EventRange{rest.begin, *found + 1}
                                               : EventRange{*found, rest.end};
        }
        return best;
    }

    EventRange trace_;
    const ProofHints& hints_;
    PartChecker parts_;
    int temporalDepth_ = 0;
};

} // namespace

Proof prove(const FormulaPtr& formula, EventIndex event, bool value, const ProofHints& hints,
            Checker& checker, Job& job) {
    const EventLog& log = checker.log();
    return Prover(log.eventsOf(log.traceOf(event)), hints, checker, job)
        .prove(formula, event, value);
}

} // namespace dltl::core
