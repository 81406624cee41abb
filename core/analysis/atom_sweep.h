// Checks many formulas that differ only in one atom, in time that does not grow with their number.
//
// In a trace that lacks its atom, each is the formula with that atom nowhere. So one check serves
// for all of those. In the k-th further check, the atom stands in each trace for the k-th of the
// swept atoms that this trace has. That takes as many checks as one trace has swept atoms.
#pragma once

#include "analysis/result.h"
#include "engine/checker.h"

namespace dltl::core {

class AtomSweep {
public:
    /// Of the translated results, the first and those that follow it closely and are like it.
    AtomSweep(std::span<Result> results, const Checker& checker, const Conventions& conventions);

    /// How many of them were looked at; at least one.
    std::size_t extent() const { return extent_; }

    /// Gives those their outcomes, compacted, unless that would take as long as checking each, or a
    /// check has something to say that may differ among them.
    void check(const TraceScopePtr& scope, Checker& checker,
               const std::function<ResultPtr(Result)>& complete);

private:
    struct Member {
        Result* result = nullptr;
        AtomId atom = 0;
        /// Each trace in scope that has the atom, and the check that serves it.
        std::vector<std::pair<std::uint32_t, std::uint32_t>> traces;
    };

    /// Where the atom holds in each check; none if they are more than `most`.
    std::vector<BitVector> assignChecks(const TraceScopePtr& scope, const EventLog& log,
                                        std::size_t most);

    std::vector<Member> members_;
    std::size_t extent_ = 1;
};

} // namespace dltl::core
