// Boolean functions in a canonical form, so that equal ones have equal numbers. The usual libraries
// keep their nodes in globals, and several of our threads search at once.
#pragma once

#include "base/job.h"

#include <array>
#include <span>
#include <unordered_map>
#include <vector>

namespace dltl::core {

/// A formula's automaton has outgrown its memory.
class AutomatonTooLarge : public std::exception {};

/// Making a function may throw Cancelled or AutomatonTooLarge.
class DecisionDiagrams {
public:
    using Function = std::uint32_t;
    static constexpr Function no = 0;
    static constexpr Function yes = 1;

    /// What has been substituted so far, under one choice of values.
    using Substituted = std::unordered_map<Function, Function>;

    explicit DecisionDiagrams(const Job& job) : job_(job) {}

    Function variable(std::size_t number) {
        return decision({static_cast<std::uint32_t>(number + 1), no, yes});
    }
    Function ifThenElse(Function condition, Function then, Function otherwise);
    Function negation(Function f) { return ifThenElse(f, no, yes); }
    Function both(Function f, Function g) { return ifThenElse(f, g, no); }
    Function either(Function f, Function g) { return ifThenElse(f, yes, g); }

    /// With each variable replaced by the value at its number.
    Function substitute(Function f, std::span<const Function> values, Substituted& known);
    bool holdsIfAllAreFalse(Function f) const;

private:
    using Triple = std::array<std::uint32_t, 3>;

    struct Decision {
        std::uint32_t level; ///< One more than its variable, and 0 for a constant. Higher is first.
        Function ifFalse;
        Function ifTrue;
    };

    struct TripleHash {
        std::size_t operator()(const Triple& triple) const;
    };

    struct Remembered {
        Triple arguments{};
        Function result = no;
    };

    Function decision(Decision made);

    const Job& job_;
    std::vector<Decision> decisions_ = {{0, no, no}, {0, yes, yes}};
    std::unordered_map<Triple, Function, TripleHash> numbers_;
    std::vector<Remembered> remembered_ = std::vector<Remembered>(1024); ///< Cache of ifThenElse.
};

} // namespace dltl::core
