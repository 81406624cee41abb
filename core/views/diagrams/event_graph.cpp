#include "views/diagrams/event_graph.h"

#include "base/text.h"
#include "graph/vocabulary.h"

#include <algorithm>

namespace dltl::core {
namespace {

/// Any other literal is shown exactly, since a query may have to spell it.
bool isProse(std::string_view text) {
    return std::ranges::count(text, '_') > 3;
}

/// Synthea's texts have underscores for spaces. One with spaces of its own is left as it is.
std::string readable(std::string_view text) {
    std::string result(text);
    if (text.find(' ') == std::string_view::npos)
        std::ranges::replace(result, '_', ' ');
    return result;
}

class EventGraphBuilder {
public:
    EventGraphBuilder(const EventGraphs& graphs, EventIndex event, const Prefixes& prefixes)
        : store_(graphs.store()), prefixes_(prefixes), name_(graphs.graphOf(event)),
          label_(store_.find(iriKey(concat(rdfsNamespace, "label")))) {}

    EventGraph build(std::vector<Triple> witnesses) {
        const Triples own = store_.graph(name_);
        std::ranges::sort(witnesses);
        witnesses.erase(std::unique(witnesses.begin(), witnesses.end()), witnesses.end());
        for (const Triple& triple : own)
            add(triple, std::ranges::binary_search(witnesses, triple), true);
        for (const Triple& triple : witnesses)
            if (!std::ranges::binary_search(own, triple))
                add(triple, true, false);
        return std::move(graph_);
    }

private:
    void add(const Triple& triple, bool isWitness, bool isOwn) {
        graph_.triples.push_back(
            {indexOf(triple.subject), indexOf(triple.predicate), indexOf(triple.object),
             triple.predicate == label_ && triple.object == labelOf(triple.subject), isWitness,
             isOwn});
    }

    TermId labelOf(TermId subject) const {
        TermId found = noTerm;
        if (label_ != noTerm)
            GraphView(store_.graph(name_), store_.ontology())
                .any({subject, label_}, [&](const Triple& triple) {
                    found = termOf(store_.key(triple.object)).isString() ? triple.object : noTerm;
                    return found != noTerm;
                });
        return found;
    }

    std::size_t indexOf(TermId id) {
        const auto [known, isNew] = indices_.emplace(id, graph_.terms.size());
        if (!isNew)
            return known->second;
        const RdfTerm term = termOf(store_.key(id));
        ShownTerm shown{term.kind, std::string(term.text), abbreviated(store_.key(id), prefixes_)};
        shown.inQuery = inSparql(store_.key(id), prefixes_);
        shown.isThisEvent = id == name_;
        if (term.kind == RdfTerm::Kind::Literal)
            shown.label = isProse(term.text) ? readable(term.text) : shown.text;
        else if (const TermId label = labelOf(id); label != noTerm)
            shown.label = readable(termOf(store_.key(label)).text);
        for (std::size_t i = 0; i < codeSystems.size(); ++i)
            if (term.kind == RdfTerm::Kind::Iri && term.text.starts_with(codeSystems[i].iri))
                shown.codeSystem = i;
        graph_.terms.push_back(std::move(shown));
        return known->second;
    }

    const GraphStore& store_;
    const Prefixes& prefixes_;
    TermId name_;
    TermId label_;
    std::map<TermId, std::size_t> indices_;
    EventGraph graph_;
};

} // namespace

EventGraph eventGraph(const EventGraphs& graphs, EventIndex event, std::vector<Triple> witnesses,
                      const Prefixes& prefixes) {
    return EventGraphBuilder(graphs, event, prefixes).build(std::move(witnesses));
}

} // namespace dltl::core
