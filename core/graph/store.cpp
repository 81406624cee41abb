#include "graph/store.h"

#include <algorithm>

namespace dltl::core {
namespace {

using Parts = std::array<TermId, 3>;

Parts rotated(const Triple& triple, std::size_t turns) {
    const Parts parts{triple.subject, triple.predicate, triple.object};
    return {parts[turns % 3], parts[(turns + 1) % 3], parts[(turns + 2) % 3]};
}

/// The triples that match the pattern up to its first unbound part. `sorted` is in the order of
/// `rotated(triple, turns)`.
Triples leadingMatches(Triples sorted, const Triple& pattern, std::size_t turns) {
    Parts lowest = rotated(pattern, turns);
    Parts highest = lowest;
    for (auto i = static_cast<std::size_t>(std::ranges::find(lowest, noTerm) - lowest.begin());
         i < lowest.size(); ++i) {
        lowest[i] = 0;
        highest[i] = noTerm;
    }
    const auto order = [turns](const Triple& triple) { return rotated(triple, turns); };
    const auto begin = std::ranges::lower_bound(sorted, lowest, {}, order);
    return {begin, std::ranges::upper_bound(begin, sorted.end(), highest, {}, order)};
}

} // namespace

TripleIndex::TripleIndex(std::vector<Triple> triples) {
    std::ranges::sort(triples);
    triples.erase(std::unique(triples.begin(), triples.end()), triples.end());
    for (std::size_t turns = 1; turns < sorted_.size(); ++turns) {
        sorted_[turns] = triples;
        std::ranges::sort(sorted_[turns], {},
                          [turns](const Triple& triple) { return rotated(triple, turns); });
    }
    sorted_[0] = std::move(triples);
}

Triples TripleIndex::matching(const Triple& pattern) const {
    if (sorted_[0].empty())
        return {};
    // Choose the sort order in which the pattern's bound parts come first.
    const Parts parts = rotated(pattern, 0);
    std::size_t turns = 0;
    for (std::size_t i = 0; i < parts.size(); ++i)
        if (parts[i] != noTerm && parts[(i + 2) % 3] == noTerm)
            turns = i;
    return leadingMatches(sorted_[turns], pattern, turns);
}

std::array<Triples, 2> GraphView::candidates(const Triple& pattern) const {
    constexpr std::size_t quickerToScan = 32;
    const Triples own = !isNamed()                       ? unnamed_->matching(pattern)
                        : named_.size() <= quickerToScan ? named_
                                                         : leadingMatches(named_, pattern, 0);
    return {own, ontology_->matching(pattern)};
}

} // namespace dltl::core
