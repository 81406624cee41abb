// The deterministic automaton of a formula without data, built only as far as it is used.
//
// Each part p of the formula has a variable for "there is a next event, and p holds there". A state
// is what the verdict, and each value that a past operator will want, come to in those variables.
// Reading an event puts each part's value there in place of its variable. So past and future may
// nest in any way, and where the trace ends all variables are false.
#pragma once

#include "engine/binding.h"
#include "model/search/decision_diagrams.h"

#include <map>

namespace dltl::core {

class Monitor {
public:
    using State = std::uint32_t;
    /// A class of events: those in which the same atoms of the formula are true.
    using Letter = std::uint32_t;

    static constexpr State start = 0;
    /// No trace that gets here is accepted.
    static constexpr State rejecting = 1;

    /// Throws AutomatonTooLarge if the formula has too many parts.
    Monitor(const BoundFormula& formula, const Job& job);

    Letter letterOf(const std::vector<AtomId>& atoms);

    /// Throws Cancelled or AutomatonTooLarge.
    State next(State state, Letter letter) {
        const std::vector<State>& row = moves_[state];
        return letter < row.size() && row[letter] != start ? row[letter] : addMove(state, letter);
    }

    /// Whether the events so far, as a whole trace, satisfy the formula. The empty trace does not.
    bool accepts(State state) const { return accepting_[state]; }

private:
    using Function = DecisionDiagrams::Function;
    using PartIndex = std::uint32_t;

    enum class Kind { True, Atom, Not, And, Iff, Next, Previous, Until, Since };

    struct Part {
        Kind kind;
        PartIndex left = 0; ///< For an atom, this is its AtomId.
        PartIndex right = 0;

        bool operator<(const Part& other) const {
            return std::tie(kind, left, right) < std::tie(other.kind, other.left, other.right);
        }
    };

    PartIndex add(Part part);
    PartIndex translate(const Formula& formula, const BoundFormula& whole);
    std::vector<Function> advance(State state, Letter letter);
    State stateFor(std::vector<Function> content);
    State addMove(State state, Letter letter);

    DecisionDiagrams functions_;
    std::vector<Part> parts_; ///< Each after its operands.
    std::map<Part, PartIndex> partIndices_;
    PartIndex root_ = 0;
    std::vector<PartIndex> recalled_; ///< What the past operators read, in their order.

    std::map<std::vector<AtomId>, Letter> letters_;
    std::vector<const std::vector<AtomId>*> atomsOfLetter_;
    /// Each is the values of `recalled_` at the last event, and then the verdict.
    std::map<std::vector<Function>, State> states_;
    std::vector<const std::vector<Function>*> contents_ = {nullptr, nullptr};
    std::vector<bool> accepting_ = {false, false};
    std::vector<std::vector<State>> moves_ = {{}, {}}; ///< `start` where none is known yet.
    std::size_t cells_ = 0;
};

} // namespace dltl::core
