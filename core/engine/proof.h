// Why a formula has its value at an event, as a tree of steps that follow the definitions.
#pragma once

#include "engine/checker.h"
#include "expr/context.h"

namespace dltl::core {

struct Proof;

/// An operand has one value at each of some events. There may be millions, so this is not spelled
/// out event by event.
struct Stretch {
    FormulaPtr formula;
    bool value = false;
    EventRange events;
    /// None or one: the nearest of them that comes close to having the other value, or that
    /// triggers the formula.
    std::vector<Proof> example;
    /// If the example is not the nearest of its kind: what it meets, and no nearer event does.
    FormulaPtr distinction;
};

struct Proof {
    FormulaPtr formula;
    EventIndex event = 0;
    bool value = false;
    Bindings bindings{};
    // Together these imply the value. A step that has neither is read off the log.
    std::vector<Proof> premises;
    std::vector<Stretch> stretches;
};

struct ProofHints {
    /// Events at which `G f` is likely to fail, tried before the others; or null.
    const BitVector* suspects = nullptr;
    /// If the operand of an outermost `G` fails or is triggered here, this event is the one shown.
    std::optional<EventIndex> focus;
    /// As for `Checker::where`. By default, each step holds whatever is unknown.
    Reading reading{.unknownHolds = true};
};

/// For a closed formula whose value there is known. Throws a Failure if it turns out otherwise.
Proof prove(const FormulaPtr& formula, EventIndex event, bool value, const ProofHints& hints,
            Checker& checker, Job& job);

} // namespace dltl::core
