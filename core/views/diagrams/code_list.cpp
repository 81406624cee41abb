#include "views/diagrams/code_list.h"

#include "graph/vocabulary.h"

#include <unordered_map>
#include <utility>

namespace dltl::core {
namespace {

struct CodeUses {
    EventIndex first = 0;
    EventIndex last = 0;
    std::size_t events = 1;
    std::size_t cases = 1;
};

std::string labelOfCode(const GraphStore& store, TermId graph, TermId code) {
    std::string text;
    if (const TermId label = store.find(iriKey(concat(rdfsNamespace, "label"))); label != noTerm)
        GraphView(store.graph(graph), store.ontology())
            .any({code, label}, [&](const Triple& triple) {
                text = termOf(store.key(triple.object)).text;
                return true;
            });
    return text;
}

} // namespace

std::vector<ListedCode> codesOf(const EventGraphs& graphs, const Job& job) {
    const GraphStore& store = graphs.store();
    const EventLog& log = graphs.log();
    // Where the graphs have this, a code that is only an event's reason does not count.
    const Triple ownCode{.predicate =
                             store.find(iriKey(usualPrefixes().at("ont") + "clinicalCode"))};
    std::unordered_map<TermId, CodeUses> uses;
    for (EventIndex event = 0; event < log.eventCount(); ++event) {
        job.throwIfCancelled();
        for (const Triple& triple : store.graph(graphs.graphOf(event))) {
            if (!fits(triple, ownCode))
                continue;
            CodeUses& own = uses.try_emplace(triple.object, CodeUses{event, event}).first->second;
            own.events += own.last != event ? 1 : 0;
            own.cases += log.traceOf(std::exchange(own.last, event)) != log.traceOf(event) ? 1 : 0;
        }
    }
    std::vector<ListedCode> codes;
    for (const auto& [id, own] : uses)
        for (const CodeSystem& system : codeSystems)
            if (const RdfTerm term = termOf(store.key(id));
                term.kind == RdfTerm::Kind::Iri && term.text.starts_with(system.iri))
                codes.push_back({std::string(term.text), system.name,
                                 std::string(term.text.substr(system.iri.size())),
                                 labelOfCode(store, graphs.graphOf(own.first), id), own.events,
                                 own.cases});
    std::ranges::sort(codes, [](const ListedCode& a, const ListedCode& b) {
        return std::tie(b.eventCount, a.iri) < std::tie(a.eventCount, b.iri);
    });
    return codes;
}

} // namespace dltl::core
