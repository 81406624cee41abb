#include "graph/query/matcher.h"

#include "graph/query/filters.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace dltl::core {
namespace {

using PatternKind = GraphPattern::Kind;

template <typename Visit>
void forEachSlot(SlotSet slots, const Visit& visit) {
    for (; slots != 0; slots &= slots - 1)
        visit(static_cast<Slot>(std::countr_zero(slots)));
}

} // namespace

Matcher::Matcher(const AskQuery& query, const GraphStore& store, const Job& job)
    : query_(query), store_(store),
      job_(job), unnamed_{noTerm, GraphView(store.unnamed(), store.ontology())},
      row_(firstFixedSlot, noTerm) {
    for (const FixedTerm& fixed : query.fixed)
        row_.push_back(fixed.parameter ? noTerm : idOf(fixed.key));
}

TermId Matcher::idOf(std::string_view key) {
    const TermId stored = store_.find(key);
    return stored != noTerm ? stored
                            : static_cast<TermId>(store_.termCount()) + otherTerms_.intern(key);
}

std::string_view Matcher::keyOf(TermId term) const {
    if (term == noTerm)
        return {};
    return term < store_.termCount() ? store_.key(term) : otherTerms_[term - store_.termCount()];
}

void Matcher::bind(std::size_t parameter, TermId term) {
    for (std::size_t i = 0; i < query_.fixed.size(); ++i)
        if (query_.fixed[i].parameter == parameter)
            row_[firstFixedSlot + i] = term;
}

std::string Matcher::regexFault() {
    for (const auto [pattern, flags] : query_.regexes)
        if (row_[pattern] != noTerm && row_[flags] != noTerm)
            if (std::string fault =
                    regexes_.faultOf(termOf(keyOf(row_[pattern])), termOf(keyOf(row_[flags])));
                !fault.empty())
                return fault;
    return {};
}

bool Matcher::holds() {
    return solve(query_.pattern, unnamed_, [] { return true; });
}

std::set<std::pair<TermId, Triple>> Matcher::witnesses() {
    constexpr std::size_t mostSolutions = 1'000;
    std::set<std::pair<TermId, Triple>> found;
    std::size_t solutions = 0;
    keepsTrail_ = true;
    solve(query_.pattern, unnamed_, [&] {
        found.insert(trail_.begin(), trail_.end());
        return ++solutions == mostSolutions;
    });
    keepsTrail_ = false;
    return found;
}

SlotSet Matcher::boundAmong(SlotSet slots) const {
    SlotSet bound = 0;
    forEachSlot(slots, [&](Slot slot) { bound |= row_[slot] != noTerm ? setOf(slot) : 0; });
    return bound;
}

template <typename Search>
bool Matcher::withUnbound(SlotSet slots, const Search& search) {
    Values values;
    forEachSlot(slots, [&](Slot slot) { values[slot] = std::exchange(row_[slot], noTerm); });
    const bool hasEnded = search(values);
    forEachSlot(slots, [&](Slot slot) { row_[slot] = values[slot]; });
    return hasEnded;
}

bool Matcher::withValues(SlotSet slots, const Values& values, Next next) {
    if (slots == 0)
        return next();
    const auto slot = static_cast<Slot>(std::countr_zero(slots));
    return withValue(slot, values[slot],
                     [&] { return withValues(slots & (slots - 1), values, next); });
}

bool Matcher::solve(const GraphPattern& pattern, const ActiveGraph& graph, Next next) {
    switch (pattern.kind) {
    case PatternKind::Basic:
        return solveTriples(pattern.triples, ~std::uint64_t{0} >> (64 - pattern.triples.size()),
                            graph, next);
    case PatternKind::Union:
        return std::ranges::any_of(
            pattern.parts, [&](const GraphPattern& part) { return solve(part, graph, next); });
    case PatternKind::Graph: {
        const TermId name = row_[pattern.graph];
        const Triples triples = store_.graph(name);
        return !triples.empty() &&
               solve(pattern.parts[0], {name, GraphView(triples, store_.ontology())}, next);
    }
    case PatternKind::Optional:
        return solveOptional(pattern, graph, next);
    case PatternKind::Minus:
        return !isRemovedBy(pattern.parts[0], graph) && next();
    case PatternKind::Group:
        break;
    }
    // SPARQL solves a group by itself, and only then joins it with what surrounds it.
    const SlotSet hidden = boundAmong(pattern.hidden);
    return withUnbound(hidden, [&](const Values& outer) {
        return solveParts(pattern, 0, graph, [&] { return withValues(hidden, outer, next); });
    });
}

bool Matcher::solveParts(const GraphPattern& group, std::size_t from, const ActiveGraph& graph,
                         Next next) {
    job_.throwIfCancelled();
    if (from == group.parts.size())
        return passesAll(group.conditions) && next();
    return solve(group.parts[from], graph,
                 [&] { return solveParts(group, from + 1, graph, next); });
}

bool Matcher::solveOptional(const GraphPattern& optional, const ActiveGraph& graph, Next next) {
    bool isExtended = false;
    const bool hasEnded = solve(optional.parts[0], graph, [&] {
        if (!passesAll(optional.conditions))
            return false;
        isExtended = true;
        return next();
    });
    return hasEnded || (!isExtended && next());
}

/// Only a solution that binds one of the row's variables can remove it.
bool Matcher::isRemovedBy(const GraphPattern& pattern, const ActiveGraph& graph) {
    const SlotSet shared = boundAmong(pattern.possible);
    const auto found = [] { return true; };
    if (shared == 0 || (shared & pattern.certain) != 0)
        return shared != 0 && solve(pattern, graph, found);
    return withUnbound(shared, [&](const Values& values) {
        return solve(pattern, graph,
                     [&] { return boundAmong(shared) != 0 && withValues(shared, values, found); });
    });
}

bool Matcher::passesAll(const std::vector<GroupFilter>& conditions) {
    constexpr std::size_t mostRemembered = 100'000;
    for (const GroupFilter& condition : conditions) {
        inputs_.assign(1, condition.number);
        for (const Slot input : condition.inputs)
            inputs_.push_back(row_[input]);
        const std::string_view key(reinterpret_cast<const char*>(inputs_.data()),
                                   inputs_.size() * sizeof(TermId));
        const std::optional<StringPool::Code> known = filterInputs_.find(key);
        const bool outcome =
            known ? filterOutcomes_[*known]
                  : passes(
                        condition.filter, [this](Slot slot) { return keyOf(row_[slot]); }, regexes_,
                        typeErrors);
        if (!known && filterOutcomes_.size() < mostRemembered) {
            filterInputs_.intern(key);
            filterOutcomes_.push_back(outcome);
        }
        if (!outcome)
            return false;
    }
    return true;
}

} // namespace dltl::core
