// Gathers the quads that the readers find, and sorts them into a store.
#pragma once

#include "graph/store.h"

namespace dltl::core {

/// Quads whose terms are numbered within the batch, so that threads can fill batches side by side.
struct QuadBatch {
    /// Neighbours that are in one graph; `noTerm` for none.
    struct Run {
        TermId graph = noTerm;
        std::uint32_t length = 0;
    };

    StringPool keys;
    std::vector<Triple> triples;
    std::vector<Run> runs;

    void add(const Triple& triple, TermId graph) {
        if (runs.empty() || runs.back().graph != graph)
            runs.push_back({graph});
        ++runs.back().length;
        triples.push_back(triple);
    }
};

class StoreBuilder {
public:
    /// The batches that follow are of another file.
    void beginFile(bool isOntology);
    /// A prefix for the labels of this file's blank nodes, so that no two files share a node.
    std::string blankScope() const;

    void add(QuadBatch batch);
    void addPrefix(std::string name, std::string iri);

    GraphStore finish(int threads) &&;

private:
    struct Part {
        std::vector<Triple> triples;
        std::vector<QuadBatch::Run> runs;
    };

    void sortGraphs(int threads);

    GraphStore store_;
    std::vector<Part> parts_;
    std::vector<Triple> ontology_;
    std::size_t tripleCount_ = 0;
    std::size_t fileCount_ = 0;
    bool isOntology_ = false;
};

} // namespace dltl::core
