// The outcomes of a result's sub-formulas at its events, for views that colour by them.
#pragma once

#include "analysis/part_truth.h"
#include "formula/outline.h"

#include <functional>
#include <map>

namespace dltl::core {

struct EventOutcomes {
    std::shared_ptr<const BitVector> truth; ///< Null if there are none.
    EventRange known;                       ///< Where its bits mean something.
    std::function<Outcome(EventIndex)> outcomeAt;

    bool covers(EventRange events) const {
        return truth && known.begin <= events.begin && events.end <= known.end;
    }
    /// Of events that it covers.
    Outcome worstIn(EventRange events) const;
};

/// By part, from a trace's first event.
using PartColumns = std::map<std::size_t, std::vector<Outcome>>;

/// The body of a G, under which all that comes before a fault would be false too; else the whole.
std::size_t partToOpenOn(const Result& result);
/// As it was typed, and cut if it is very long.
std::string typedTextOfPart(const Result& result, const Part& part);

EventOutcomes outcomesOfWhole(const ResultPtr& result);
/// If it has free variables, they stand for `pinned`, and it is known only in that event's trace.
/// A part that `isBody` of a G does not apply where it passes without a trigger.
EventOutcomes outcomesOfPart(const Result& result, const Part& part, EventIndex pinned, bool isBody,
                             Checker& checker, Job& job);
/// Of the `wanted` ones, along the trace of `pinned`. One that cannot be checked is left out.
PartColumns columnsOfParts(const Result& result, const std::vector<Part>& parts,
                           const std::vector<std::size_t>& wanted, EventIndex pinned,
                           Checker& checker, Job& job);

} // namespace dltl::core
