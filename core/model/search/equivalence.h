// Whether two formulas agree on every trace that could be made of a log's atoms.
#pragma once

#include "base/job.h"
#include "log/event_log.h"

namespace dltl::core {

struct Equivalence {
    /// Nothing if a formula has data, or the search reached a limit.
    std::optional<bool> holds;
    /// The events of a shortest trace that separates them. Each has its activity, and its values
    /// of the other columns that matter.
    std::vector<std::vector<std::string>> separating;
    bool firstPassesIt = false;
    std::vector<std::string> unknownAtoms; ///< They count as never true.
    bool isShortestKnown = false;          ///< Or else a limit hid whether there is a shorter one.
    bool isOneStricter = false;            ///< No trace passes only the other.
    std::string limitMet;                  ///< That left it undecided; empty if a formula has data.
};

/// An event has one of the values of each of the log's columns of atoms. Both texts must be
/// well-formed. Throws Cancelled.
Equivalence decideEquivalence(std::string_view first, std::string_view second, const EventLog& log,
                              Job& job);

/// In a sentence or two.
std::string findingOf(const Equivalence& it);

} // namespace dltl::core
