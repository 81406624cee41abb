#include "graph/query/absent_terms.h"

#include "base/text.h"
#include "graph/query/filters.h"

#include <algorithm>

namespace dltl::core {
namespace {

class AbsentTermFinder {
public:
    AbsentTermFinder(const AskQuery& query, const std::vector<FixedTerm>& fixed,
                     const GraphStore& store)
        : query_(query), fixed_(fixed), store_(store) {}

    std::vector<std::string> find() && {
        for (const FixedTerm& term : fixed_)
            if (term.isInPattern || term.namesGraph)
                expect(term.key);
        visit(query_.pattern, false);
        return std::move(warnings_);
    }

private:
    std::string_view keyAt(Slot slot) const {
        return slot < firstFixedSlot ? std::string_view() : fixed_[slot - firstFixedSlot].key;
    }

    void expect(std::string_view key) {
        if (!key.empty() && store_.find(key) == noTerm)
            warnings_.push_back(concat("looks for ", cited(abbreviated(key, query_.prefixes)),
                                       ", which is in no graph or ontology"));
    }

    void visit(const GraphPattern& pattern, bool isInGraph) {
        for (const GroupFilter& condition : pattern.conditions)
            visit(condition.filter);
        for (const GraphPattern& part : pattern.parts)
            visit(part, isInGraph || pattern.kind == GraphPattern::Kind::Graph);
        if (!isInGraph)
            for (const TriplePattern& triple : pattern.triples)
                visitOutsideGraph(triple);
    }

    /// An IRI that is compared with a computed one, such as a datatype, need be in no triple.
    void visit(const Filter& filter) {
        const bool comparesTerms = std::ranges::all_of(
            filter.operands, [](const Filter& operand) { return operand.function == nullptr; });
        for (const Filter& operand : filter.operands)
            if (!comparesTerms)
                visit(operand);
            else if (keyAt(operand.slot).starts_with('<') && filter.function->name != "STR")
                expect(keyAt(operand.slot));
    }

    void visitOutsideGraph(const TriplePattern& triple) {
        const std::string_view predicate = keyAt(triple.predicate);
        const Triple sought{noTerm, store_.find(predicate), noTerm};
        const bool isUnknown = !predicate.empty() && sought.predicate == noTerm;
        if (!isUnknown && store_.unnamed().matching(sought).empty() &&
            store_.ontology().matching(sought).empty())
            warnings_.emplace_back("has a pattern outside GRAPH that only the events' graphs could "
                                   "match; put it in GRAPH $event { }");
    }

    const AskQuery& query_;
    const std::vector<FixedTerm>& fixed_;
    const GraphStore& store_;
    std::vector<std::string> warnings_;
};

} // namespace

std::vector<std::string> absentTermWarnings(const AskQuery& query,
                                            const std::vector<FixedTerm>& fixed,
                                            const GraphStore& store) {
    return AbsentTermFinder(query, fixed, store).find();
}

} // namespace dltl::core
