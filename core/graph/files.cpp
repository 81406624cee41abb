#include "graph/files.h"

#include "base/input_file.h"
#include "base/text.h"
#include "log/import/load.h"

#include <set>

namespace dltl::core {

std::optional<RdfFormat> rdfFormatOf(std::string_view path) {
    constexpr auto suffixes = std::to_array<std::pair<std::string_view, RdfFormat>>({
        {".nq", RdfFormat::NQuads},
        {".trig", RdfFormat::TriG},
        {".nt", RdfFormat::NTriples},
        {".ttl", RdfFormat::Turtle},
        {".rdf", RdfFormat::RdfXml},
        {".owl", RdfFormat::RdfXml},
        {".xml", RdfFormat::RdfXml},
    });
    removeSuffix(path, ".gz");
    for (const auto& [suffix, format] : suffixes)
        if (removeSuffix(path, suffix))
            return format;
    return std::nullopt;
}

bool isQueryFile(std::string_view path) {
    return removeSuffix(path, ".rq");
}

GraphFiles withGraphBeside(const std::string& logPath, GraphFiles files) {
    for (const char* suffix : {".nq", ".nq.gz"})
        if (const std::string path = splitLogFileName(logPath).stem + suffix;
            files.graphs.empty() && !logPath.empty() && isFile(path))
            files.graphs.push_back(path);
    return files;
}

GraphFiles graphFilesAmong(const std::vector<std::string>& rdfPaths) {
    GraphFiles files;
    for (const std::string& path : rdfPaths)
        (canNameGraphs(*rdfFormatOf(path)) ? files.graphs : files.ontologies).push_back(path);
    return files;
}

GraphFiles withoutRepeats(GraphFiles files) {
    for (std::vector<std::string>* paths : {&files.graphs, &files.ontologies}) {
        std::set<std::string> seen;
        std::erase_if(*paths, [&](const std::string& path) { return !seen.insert(path).second; });
    }
    return files;
}

} // namespace dltl::core
