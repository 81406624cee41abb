// Basic patterns, joined in the order that is cheapest under the bindings so far.
#include "graph/query/matcher.h"

#include <bit>

namespace dltl::core {
namespace {

bool hasNode(const GraphView& graph, TermId node) {
    const auto found = [](const Triple&) { return true; };
    return graph.any({.subject = node}, found) || graph.any({.object = node}, found);
}

} // namespace

bool Matcher::withValue(Slot slot, TermId term, Next next) {
    if (row_[slot] != noTerm)
        return row_[slot] == term && next();
    row_[slot] = term;
    const bool hasEnded = next();
    row_[slot] = noTerm;
    return hasEnded;
}

std::size_t Matcher::costOf(const TriplePattern& pattern, const GraphView& graph) const {
    constexpr std::size_t manySteps = std::size_t{1} << 40;
    const Triple known{row_[pattern.subject], row_[pattern.predicate], row_[pattern.object]};
    const std::size_t openEnds =
        (known.subject == noTerm ? 1 : 0) + (known.object == noTerm ? 1 : 0);
    // A hierarchy has few steps above a concept, and very many below one.
    if (pattern.repeat != Repeat::Once)
        return known.subject != noTerm ? openEnds * firstFixedSlot : openEnds * manySteps;
    const auto [own, shared] = graph.candidates(known);
    return shared.size() +
           static_cast<std::size_t>(
               graph.isNamed()
                   ? std::ranges::count_if(own, [&](const Triple& t) { return fits(t, known); })
                   : std::ssize(own));
}

bool Matcher::solveTriples(std::span<const TriplePattern> triples, std::uint64_t left,
                           const ActiveGraph& graph, Next next) {
    job_.throwIfCancelled();
    int cheapest = std::countr_zero(left);
    if (std::has_single_bit(left))
        return solveTriple(triples[cheapest], graph, next);
    std::size_t lowest = SIZE_MAX;
    for (std::uint64_t rest = left; rest != 0 && lowest > 0; rest &= rest - 1) {
        const int index = std::countr_zero(rest);
        if (const std::size_t cost = costOf(triples[index], graph.view); cost < lowest) {
            lowest = cost;
            cheapest = index;
        }
    }
    return solveTriple(triples[cheapest], graph, [&] {
        return solveTriples(triples, left & ~(std::uint64_t{1} << cheapest), graph, next);
    });
}

bool Matcher::solveTriple(const TriplePattern& pattern, const ActiveGraph& graph, Next next) {
    if (pattern.repeat != Repeat::Once)
        return solvePath(pattern, graph, next);
    const Triple known{row_[pattern.subject], row_[pattern.predicate], row_[pattern.object]};
    return graph.view.any(known, [&](const Triple& triple) {
        const auto withObject = [&] { return withValue(pattern.object, triple.object, next); };
        const auto withPredicate = [&] {
            return withValue(pattern.predicate, triple.predicate, withObject);
        };
        if (keepsTrail_)
            trail_.emplace_back(graph.name, triple);
        const bool hasEnded = withValue(pattern.subject, triple.subject, withPredicate);
        if (keepsTrail_)
            trail_.pop_back();
        return hasEnded;
    });
}

bool Matcher::solvePath(const TriplePattern& path, const ActiveGraph& graph, Next next) {
    job_.throwIfCancelled();
    const bool isForward = row_[path.subject] != noTerm;
    const TermId start = row_[isForward ? path.subject : path.object];
    const Slot end = isForward ? path.object : path.subject;
    if (start == noTerm)
        return solvePathFromEachNode(path, graph, next);

    // With a variable at each end, a path of no steps stands only at a node of this graph.
    const bool hasFixedEnd = std::max(path.subject, path.object) >= firstFixedSlot;
    const bool allowsZeroSteps = path.repeat == Repeat::ZeroOrMore;
    if (allowsZeroSteps && (hasFixedEnd || hasNode(graph.view, start)) &&
        withValue(end, start, next))
        return true;

    const auto reached = paths_.from(start, row_[path.predicate], isForward, graph.view, job_);
    const auto [first, last] = row_[end] != noTerm ? reached->equal_range(row_[end])
                                                   : std::pair(reached->begin(), reached->end());
    return std::any_of(first, last, [&](const auto& entry) {
        if (allowsZeroSteps && entry.first == start)
            return false;
        const std::size_t earlier = trail_.size();
        std::vector<Triple> way;
        if (keepsTrail_)
            Paths::addPath(*reached, start, entry.first, isForward, way);
        for (const Triple& step : way)
            trail_.emplace_back(graph.name, step);
        const bool hasEnded = withValue(end, entry.first, next);
        trail_.resize(earlier);
        return hasEnded;
    });
}

bool Matcher::solvePathFromEachNode(const TriplePattern& path, const ActiveGraph& graph,
                                    Next next) {
    const bool allowsZeroSteps = path.repeat == Repeat::ZeroOrMore;
    std::set<TermId> tried;
    const auto startAt = [&](TermId node) {
        return tried.insert(node).second &&
               withValue(path.subject, node, [&] { return solvePath(path, graph, next); });
    };
    return graph.view.any(
        {.predicate = allowsZeroSteps ? noTerm : row_[path.predicate]}, [&](const Triple& triple) {
            return startAt(triple.subject) || (allowsZeroSteps && startAt(triple.object));
        });
}

} // namespace dltl::core
