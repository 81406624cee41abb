// The verdicts of two formulas, side by side.
#pragma once

#include "engine/verdicts.h"

#include <functional>

namespace dltl::core {

class Comparison {
public:
    /// Whether a trace satisfies a formula; nothing if it is outside the scope.
    using VerdictOf = std::function<std::optional<bool>(std::size_t trace)>;

    /// Of the traces that have both verdicts.
    Comparison(const EventLog& log, const VerdictOf& first, const VerdictOf& second);
    Comparison(const Verdicts& first, const Verdicts& second);

    /// The traces that satisfy (true) or violate each. Vacuous traces satisfy.
    const BitVector& traces(bool first, bool second) const { return cells_[first][second]; }
    /// The shortest first.
    const std::vector<std::uint32_t>& differing() const { return differing_; }
    /// What the table shows, in a sentence.
    std::string finding() const;

private:
    std::array<std::array<BitVector, 2>, 2> cells_;
    std::vector<std::uint32_t> differing_;
};

/// Those of equal length in the order of their ids.
std::vector<std::uint32_t> shortestFirst(const BitVector& traces, const EventLog& log);

/// "Order, Pay, Ship", cut short if the trace is long.
std::string activitiesOf(const EventLog& log, std::size_t trace);

} // namespace dltl::core
