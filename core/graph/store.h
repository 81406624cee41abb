// The immutable RDF store: distinct terms by number, and triples of those numbers.
#pragma once

#include "base/string_pool.h"
#include "graph/term.h"

#include <array>
#include <span>

namespace dltl::core {

using Triples = std::span<const Triple>;

/// In a pattern, `noTerm` stands for any term.
inline bool fits(const Triple& triple, const Triple& pattern) {
    return (pattern.predicate == noTerm || pattern.predicate == triple.predicate) &&
           (pattern.object == noTerm || pattern.object == triple.object) &&
           (pattern.subject == noTerm || pattern.subject == triple.subject);
}

/// A large graph, sorted three ways so that the matches of any pattern lie side by side.
class TripleIndex {
public:
    TripleIndex() = default;
    explicit TripleIndex(std::vector<Triple> triples);

    Triples matching(const Triple& pattern) const;
    std::size_t size() const { return sorted_[0].size(); }

private:
    /// By subject, predicate, object; and by the two rotations of that.
    std::array<std::vector<Triple>, 3> sorted_;
};

/// What patterns are matched against: one graph together with the ontology.
class GraphView {
public:
    GraphView(Triples named, const TripleIndex& ontology) : named_(named), ontology_(&ontology) {}
    GraphView(const TripleIndex& unnamed, const TripleIndex& ontology)
        : unnamed_(&unnamed), ontology_(&ontology) {}

    /// Two ranges, of the graph and of the ontology, that hold every match and few other triples.
    std::array<Triples, 2> candidates(const Triple& pattern) const;
    GraphView withOwn(const TripleIndex& triples) const { return {triples, *ontology_}; }
    bool isNamed() const { return unnamed_ == nullptr; }

    /// Calls `visit` on each match until it returns true, and returns whether it did.
    template <typename Visit>
    bool any(const Triple& pattern, const Visit& visit) const {
        for (const Triples some : candidates(pattern))
            for (const Triple& triple : some)
                if (fits(triple, pattern) && visit(triple))
                    return true;
        return false;
    }

private:
    Triples named_;
    const TripleIndex* unnamed_ = nullptr;
    const TripleIndex* ontology_;
};

class GraphStore {
public:
    std::size_t termCount() const { return terms_.size(); }
    std::string_view key(TermId term) const { return terms_[term]; }
    TermId find(std::string_view key) const { return terms_.find(key).value_or(noTerm); }

    /// Sorted, and distinct. Empty if no graph has that name, which may be any number.
    Triples graph(TermId name) const {
        if (name >= terms_.size())
            return {};
        return {quads_.data() + starts_[name], quads_.data() + starts_[name + 1]};
    }
    std::size_t graphCount() const { return graphCount_; }
    std::size_t quadCount() const { return quads_.size(); }
    /// The triples of the graph files that are in no named graph.
    const TripleIndex& unnamed() const { return unnamed_; }
    const TripleIndex& ontology() const { return ontology_; }
    /// Whether an ontology file had named graphs, which are merged into the ontology.
    bool ontologyHadGraphs() const { return ontologyHadGraphs_; }
    /// The prefixes that the files declared.
    const Prefixes& prefixes() const { return prefixes_; }

private:
    friend class StoreBuilder;

    StringPool terms_;
    std::vector<Triple> quads_;         ///< Graph after graph.
    std::vector<std::uint32_t> starts_; ///< Of the graph that each term names, then the end.
    std::size_t graphCount_ = 0;
    TripleIndex unnamed_;
    TripleIndex ontology_;
    Prefixes prefixes_;
    bool ontologyHadGraphs_ = false;
};

} // namespace dltl::core
