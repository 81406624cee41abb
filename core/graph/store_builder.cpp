#include "graph/store_builder.h"

#include "base/diagnostic.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "base/text.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace dltl::core {

void StoreBuilder::beginFile(bool isOntology) {
    isOntology_ = isOntology;
    ++fileCount_;
}

std::string StoreBuilder::blankScope() const {
    return concat('f', fileCount_, '.');
}

void StoreBuilder::add(QuadBatch batch) {
    tripleCount_ += batch.triples.size();
    if (tripleCount_ > limits::quads)
        throw Failure(
            concat("the graph has more than the limit of ", grouped(limits::quads), " quads"));
    const std::vector<TermId> ids = store_.terms_.merge(batch.keys);
    for (Triple& triple : batch.triples)
        triple = {ids[triple.subject], ids[triple.predicate], ids[triple.object]};
    if (isOntology_) {
        ontology_.insert(ontology_.end(), batch.triples.begin(), batch.triples.end());
        for (const QuadBatch::Run run : batch.runs)
            store_.ontologyHadGraphs_ = store_.ontologyHadGraphs_ || run.graph != noTerm;
        return;
    }
    for (QuadBatch::Run& run : batch.runs)
        run.graph = run.graph == noTerm ? noTerm : ids[run.graph];
    batch.triples.shrink_to_fit();
    parts_.push_back({std::move(batch.triples), std::move(batch.runs)});
}

void StoreBuilder::addPrefix(std::string name, std::string iri) {
    store_.prefixes_.emplace(std::move(name), std::move(iri));
}

GraphStore StoreBuilder::finish(int threads) && {
    // A counting sort by graph. A graph's start is kept one index too high, where placing its
    // triples turns it into the start of the next graph.
    std::vector<std::uint32_t>& starts = store_.starts_;
    starts.assign(store_.termCount() + 2, 0);
    for (const Part& part : parts_)
        for (const QuadBatch::Run run : part.runs)
            if (run.graph != noTerm)
                starts[run.graph + 2] += run.length;
    std::partial_sum(starts.begin(), starts.end(), starts.begin());

    store_.quads_.resize(starts.back());
    std::vector<Triple> unnamed;
    for (Part& part : parts_) {
        const Triple* next = part.triples.data();
        for (const auto [graph, length] : part.runs) {
            if (graph == noTerm) {
                unnamed.insert(unnamed.end(), next, next + length);
            } else {
                std::copy_n(next, length, &store_.quads_[starts[graph + 1]]);
                starts[graph + 1] += length;
            }
            next += length;
        }
        part = {};
    }
    starts.pop_back();

    sortGraphs(threads);
    store_.unnamed_ = TripleIndex(std::move(unnamed));
    store_.ontology_ = TripleIndex(std::move(ontology_));
    return std::move(store_);
}

void StoreBuilder::sortGraphs(int threads) {
    constexpr std::size_t tasks = 64;
    std::vector<std::uint32_t>& starts = store_.starts_;
    std::vector<Triple>& quads = store_.quads_;
    const std::size_t names = store_.termCount();
    parallelFor(threads, tasks, [&](std::size_t task) {
        for (std::size_t name = task * names / tasks; name < (task + 1) * names / tasks; ++name)
            std::sort(quads.begin() + starts[name], quads.begin() + starts[name + 1]);
    });

    std::uint32_t kept = 0;
    for (std::size_t name = 0; name < names; ++name) {
        const std::uint32_t begin = std::exchange(starts[name], kept);
        for (std::uint32_t at = begin; at < starts[name + 1]; ++at)
            if (at == begin || quads[at] != quads[kept - 1])
                quads[kept++] = quads[at];
        store_.graphCount_ += kept > starts[name] ? 1 : 0;
    }
    starts.back() = kept;
    quads.resize(kept);
}

} // namespace dltl::core
