// The files that a knowledge graph is made of.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace dltl::core {

struct GraphFiles {
    std::vector<std::string> graphs;     ///< Their named graphs are those of the events.
    std::vector<std::string> ontologies; ///< Every graph sees their triples.

    bool empty() const { return graphs.empty() && ontologies.empty(); }
    bool operator==(const GraphFiles&) const = default;
};

enum class RdfFormat { NQuads, TriG, NTriples, Turtle, RdfXml };

/// By the suffix, which `.gz` may follow.
std::optional<RdfFormat> rdfFormatOf(std::string_view path);

constexpr bool canNameGraphs(RdfFormat format) {
    return format == RdfFormat::NQuads || format == RdfFormat::TriG;
}

/// Whether the file holds SPARQL propositions, and not Python.
bool isQueryFile(std::string_view path);

/// Adds the LOG.nq or LOG.nq.gz that lies beside the log, unless `files` already names a graph.
GraphFiles withGraphBeside(const std::string& logPath, GraphFiles files);

/// RDF that can name graphs holds the events' graphs, and any other is an ontology.
GraphFiles graphFilesAmong(const std::vector<std::string>& rdfPaths);

GraphFiles withoutRepeats(GraphFiles files);

} // namespace dltl::core
