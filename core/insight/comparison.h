// The verdicts of two formulas, side by side.
#pragma once

#include "analysis/result.h"

namespace dltl::core {

class Comparison {
public:
    /// Of the traces that are in both scopes, and neither pending nor unknown under either formula.
    Comparison(const Outcomes& first, const Outcomes& second);

    /// The traces that satisfy (true) or violate each. Vacuous traces satisfy.
    const BitVector& traces(bool first, bool second) const { return cells_[first][second]; }
    /// The shortest first.
    const std::vector<std::uint32_t>& differing() const { return differing_; }
    /// What the table shows, in a sentence.
    std::string finding() const;

private:
    std::string agreement() const;

    std::array<std::array<BitVector, 2>, 2> cells_;
    std::vector<std::uint32_t> differing_;
    std::size_t undecidedCount_ = 0;
};

/// Throws a Failure, which speaks of the `which` rule, unless it has one formula and that has
/// outcomes.
ResultPtr soleResultOf(const RuleResults& results, std::string_view which);

/// Those of equal length in the order of their ids.
std::vector<std::uint32_t> shortestFirst(const BitVector& traces, const EventLog& log);

/// "Order, Pay, Ship", cut short if the trace is long.
std::string activitiesOf(const EventLog& log, std::size_t trace);

} // namespace dltl::core
