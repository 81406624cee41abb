#include "graph/query/paths.h"

#include <algorithm>

namespace dltl::core {
namespace {

Paths::Reached search(TermId start, TermId predicate, bool isForward, const GraphView& graph,
                      const Job& job) {
    Paths::Reached reached;
    std::vector<TermId> queue = {start};
    for (std::size_t i = 0; i < queue.size(); ++i) {
        job.throwIfCancelled();
        const Triple step{isForward ? queue[i] : noTerm, predicate, isForward ? noTerm : queue[i]};
        graph.any(step, [&](const Triple& triple) {
            const TermId next = isForward ? triple.object : triple.subject;
            if (reached.emplace(next, triple).second)
                queue.push_back(next);
            return false;
        });
    }
    return reached;
}

} // namespace

std::shared_ptr<const Paths::Reached> Paths::from(TermId start, TermId predicate, bool isForward,
                                                  const GraphView& graph, const Job& job) {
    constexpr std::size_t mostKnownNodes = 1'000'000;
    const Triple anyStep{.predicate = predicate};
    const Triples own = graph.candidates(anyStep)[0];
    if (!graph.isNamed() && !own.empty())
        return std::make_shared<const Reached>(search(start, predicate, isForward, graph, job));
    std::vector<Triple> steps;
    std::ranges::copy_if(own, std::back_inserter(steps),
                         [&](const Triple& triple) { return fits(triple, anyStep); });
    if (!steps.empty()) // Indexed, since a named graph is sorted by subject only.
        return std::make_shared<const Reached>(
            search(start, predicate, isForward, graph.withOwn(TripleIndex(std::move(steps))), job));

    if (knownNodes_ > mostKnownNodes) {
        known_.clear();
        knownNodes_ = 0;
    }
    std::shared_ptr<const Reached>& known = known_[{start, predicate, isForward}];
    if (!known) {
        known = std::make_shared<const Reached>(search(start, predicate, isForward, graph, job));
        knownNodes_ += known->size() + 1;
    }
    return known;
}

void Paths::addPath(const Reached& reached, TermId start, TermId end, bool isForward,
                    std::vector<Triple>& triples) {
    do {
        triples.push_back(reached.at(end));
        end = isForward ? triples.back().subject : triples.back().object;
    } while (end != start);
}

} // namespace dltl::core
