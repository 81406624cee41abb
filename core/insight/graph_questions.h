// What a viewer of events' graphs asks of formulas and queries.
#pragma once

#include "analysis/evaluator.h"
#include "graph/knowledge_graph.h"

namespace dltl::core {

struct Witnesses {
    std::vector<Triple> triples;
    /// The SPARQL calls in the formula that are about one event, as `name(arguments)`.
    std::vector<std::string> trueCalls;
    std::vector<std::string> falseCalls;
};

/// The triples that make the formula's SPARQL propositions true at the event. Calls that relate two
/// events, or that Python makes, are left out.
Witnesses witnessesAt(EventIndex event, const Formula& formula, const EventLog& log,
                      const PropositionSupplier& supplier, Job& job);

/// A query, checked at every event.
struct QueryTrial {
    ResultPtr result;
    std::vector<Diagnostic> warnings;
    BitVector traces; ///< Those with an event at which it holds.
};

/// The text is an ASK query about `$event`, or definitions whose last takes one event. Throws a
/// Failure with the line of a fault.
QueryTrial tryQuery(std::string_view text, const Prefixes& prefixes,
                    const std::shared_ptr<const EventLog>& log, const KnowledgeGraphPtr& graph,
                    Job& job);

} // namespace dltl::core
