// A trace's verdict in a few plain lines, told from its proof.
#pragma once

#include "analysis/result.h"

namespace dltl::core {

struct Explanation {
    /// From a trigger to the event that answers it, or comes closest.
    struct Link {
        EventIndex trigger = 0;
        EventIndex partner = 0;
        bool isMet = false;
    };

    std::size_t trace = 0;
    Outcome outcome = Outcome::Failed;
    std::vector<std::string> lines;
    std::string
        bindings; ///< A sentence on where the variables stand; empty if no variable is bound.
    std::vector<EventIndex> events; ///< Those that decide, in order.
    std::vector<Link> links;
    bool failsOnlyByEnding = false;
    /// The same for two explanations that take the same steps, at events with the same names.
    std::string shape;

    std::string headline(const EventLog& log) const;
    /// All of its words, a line each.
    std::vector<std::string> text(const EventLog& log) const;
};

/// For a trace in scope. The result must have its breaches. If the rule fails or is triggered
/// at `focus`, that is the place explained; else the first.
Explanation explain(const Result& result, std::size_t trace, std::optional<EventIndex> focus,
                    Checker& checker, Job& job);

} // namespace dltl::core
