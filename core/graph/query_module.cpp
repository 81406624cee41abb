#include "graph/query_module.h"

#include "base/input_file.h"
#include "base/limits.h"
#include "graph/query/arguments.h"
#include "graph/query_proposition.h"

#include <QFileInfo>

namespace dltl::core {

SuppliedModule moduleOf(Definitions definitions, const KnowledgeGraphPtr& graph) {
    SuppliedModule module{.warnings = std::move(definitions.warnings)};
    std::vector<std::string> names;
    for (Definition& definition : definitions.all) {
        module.functions.push_back({definition.name, signatureOf(definition.query),
                                    definition.description, definition.line});
        names.push_back(definition.name);
        module.native[names.back()] = std::make_shared<QueryProposition>(
            std::make_shared<const Definition>(std::move(definition)), graph);
    }
    module.names = std::move(names);
    return module;
}

SuppliedModulePtr loadQueryModule(const std::string& path, const KnowledgeGraphPtr& graph) {
    SuppliedModule module;
    std::string source;
    try {
        source = readSmallFile(path, limits::workspaceBytes);
        module = moduleOf(parseDefinitions(source), graph);
    } catch (const Failure& failure) {
        module.fault = failure.diagnostic();
        module.fault->place.file = path;
    }
    for (Diagnostic& found : module.warnings)
        found.place.file = path;
    module.path = QFileInfo(QString::fromStdString(path)).absoluteFilePath().toStdString();
    module.filesRead = {module.path};
    module.source = std::move(source);
    return std::make_shared<const SuppliedModule>(std::move(module));
}

} // namespace dltl::core
