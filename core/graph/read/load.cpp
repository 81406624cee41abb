#include "graph/read/load.h"

#include "base/diagnostic.h"
#include "graph/read/readers.h"

namespace dltl::core {
namespace {

void readFile(const std::string& path, int threads, Job& job, StoreBuilder& builder) {
    try {
        const std::optional<RdfFormat> format = rdfFormatOf(path);
        if (!format)
            throw Failure("the name must say what kind of RDF this is, by ending in .nq, .trig, "
                          ".ttl, .nt, .rdf, .owl or .xml, with or without .gz");
        InputFile file(path, job);
        if (*format == RdfFormat::NQuads || *format == RdfFormat::NTriples)
            readLines(file, *format, threads, builder);
        else
            readDocument(file, *format, job, builder);
    } catch (const Failure& failure) {
        throw Failure(failure.what(), Place{path, failure.diagnostic().place.line});
    }
}

} // namespace

GraphStore loadStore(const GraphFiles& files, int threads, Job& job, const EventLog* log) {
    StoreBuilder builder;
    for (const bool isOntology : {true, false}) {
        for (const std::string& path : isOntology ? files.ontologies : files.graphs) {
            builder.beginFile(isOntology);
            readFile(path, threads, job, builder);
        }
    }
    if (log != nullptr && log->origin().format == LogFormat::Synthea) {
        builder.beginFile(false);
        addSyntheaGraphs(*log, threads, job, builder);
    }
    return std::move(builder).finish(threads);
}

} // namespace dltl::core
