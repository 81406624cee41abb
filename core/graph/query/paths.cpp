#include "graph/query/paths.h"

#include <algorithm>

namespace dltl::core {
namespace {

Paths::Reached search(TermId start, TermId predicate, bool isForward, const GraphView& graph) {
    Paths::Reached reached;
    std::vector<TermId> queue = {start};
    for (std::size_t i = 0; i < queue.size(); ++i) {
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
                                                  const GraphView& graph) {
    constexpr std::size_t mostKnownNodes = 1'000'000;
    const Triple anyStep{.predicate = predicate};
    if (std::ranges::any_of(graph.candidates(anyStep)[0],
                            [&](const Triple& triple) { return fits(triple, anyStep); }))
        return std::make_shared<const Reached>(search(start, predicate, isForward, graph));

    if (knownNodes_ > mostKnownNodes) {
        known_.clear();
        knownNodes_ = 0;
    }
    std::shared_ptr<const Reached>& known = known_[{start, predicate, isForward}];
    if (!known) {
        known = std::make_shared<const Reached>(search(start, predicate, isForward, graph));
        knownNodes_ += known->size() + 1;
    }
    return known;
}

void Paths::addWay(const Reached& reached, TermId start, TermId end, bool isForward,
                   std::vector<Triple>& triples) {
    do {
        triples.push_back(reached.at(end));
        end = isForward ? triples.back().subject : triples.back().object;
    } while (end != start);
}

} // namespace dltl::core
