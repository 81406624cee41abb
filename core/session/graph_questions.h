// What a viewer of events' graphs asks of formulas and queries.
#pragma once

#include "engine/checker.h"
#include "graph/knowledge_graph.h"
#include "session/snippets.h"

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
    SupplierPtr supplier;
    CheckResult result;
    std::vector<Diagnostic> warnings;
    BitVector traces; ///< Those with an event at which it holds.
};

/// The text is an ASK query about `$event`, or definitions whose last takes one event. Throws a
/// Failure with the line of a fault.
QueryTrial tryQuery(std::string_view text, const Prefixes& prefixes,
                    const std::shared_ptr<const EventLog>& log, const KnowledgeGraphPtr& graph,
                    Job& job);

/// Those of the usual vocabularies, of the RDF files and of the .rq files.
Prefixes knownPrefixes(const EventGraphs& graphs, const SuppliedModules& modules);

/// The condition `function(event, iri)`; nothing unless an .rq file defines such a function.
/// It starts a formula with `F`, since alone it would ask only about the first event.
std::optional<Snippet> conceptSnippet(std::string_view function, std::string_view iri,
                                      const EventGraphs& graphs, const SuppliedModules& modules,
                                      std::string_view beforeCursor);

} // namespace dltl::core
