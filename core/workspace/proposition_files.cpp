#include "workspace/proposition_files.h"

#include "base/input_file.h"
#include "base/limits.h"
#include "base/text.h"
#include "expr/names.h"
#include "expr/python_lexer.h"
#include "expr/supplier.h"
#include "graph/query_module.h"

#include <QDir>
#include <QFileInfo>

namespace dltl::core {
namespace {

bool isIdentifier(std::string_view name) {
    return !name.empty() && wordEnd(name, 0) == name.size() && !isAsciiDigit(name[0]) &&
           !isPythonKeyword(name);
}

/// Differs once Python could run other code from this file, or import another module from this
/// folder.
std::string fingerprintOf(const std::string& path) {
    const QDir folder(QString::fromStdString(path));
    if (!folder.exists())
        return digestOf(unloadedModule(path)->source);
    QStringList names =
        folder.entryList({"*.py", "*.pyc", "*.pyd", "*.so"}, QDir::Files, QDir::Name);
    for (const QString& name : folder.entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name))
        if (folder.exists(name + "/__init__.py"))
            names.append(name);
    return digestOf(names.join('/').toStdString());
}

} // namespace

Analysis withPropositions(Analysis analysis, const GraphFiles& graph,
                          const SupplierMaker& makeSupplier) {
    if (!analysis.graph)
        analysis.graph =
            std::make_shared<KnowledgeGraph>(analysis.log, graph, analysis.engine.threads);
    if (makeSupplier)
        analysis.supplier = makeSupplier(analysis.log, analysis.graph);
    return analysis;
}

std::vector<std::string> moduleNamesFor(const std::string& path) {
    std::vector<std::string> names = {std::string(defaultModuleName)};
    const std::string stem = QFileInfo(QString::fromStdString(path)).baseName().toStdString();
    if (isIdentifier(stem) && stem != defaultModuleName)
        names.push_back(stem);
    return names;
}

SupplierPtr withFile(const PropositionSupplier& supplier, const PropositionFile& file,
                     const EventLog& log, const KnowledgeGraphPtr& graph, Job& job) {
    const std::string& name = file.module;
    if (!isIdentifier(name))
        throw Failure(concat(cited(name), " cannot name a module: use letters, digits and _, "
                                          "begin with a letter, and avoid Python's keywords"));
    if (constantNamed(name, log))
        throw Failure(concat(cited(name), " cannot name a module, because it names a column or a "
                                          "constant in data expressions"));
    return isQueryFile(file.path) ? supplier.withNative(name, loadQueryModule(file.path, graph))
                                  : supplier.withModule(name, file.path, job);
}

AnalysisPtr withFile(const AnalysisPtr& analysis, const PropositionFile& file, Job& job) {
    return withChanged(analysis, &Analysis::supplier,
                       withFile(*analysis->supplier, file, *analysis->log, analysis->graph, job));
}

std::shared_ptr<const SuppliedModule> unloadedModule(const std::string& path) {
    SuppliedModule module{.path = path};
    try {
        module.source = readSmallFile(path, limits::workspaceBytes);
    } catch (const Failure& failure) {
        module.fault = failure.diagnostic();
    }
    return std::make_shared<const SuppliedModule>(std::move(module));
}

void addFingerprints(Fingerprints& agreed, const SuppliedModules& modules) {
    for (const auto& [name, module] : modules) {
        if (isQueryFile(module->path))
            continue;
        const std::string folder =
            QFileInfo(QString::fromStdString(module->path)).path().toStdString();
        agreed[folder] = fingerprintOf(folder);
        for (const std::string& path : module->filesRead)
            agreed[path] = fingerprintOf(path);
        agreed[module->path] = digestOf(module->source);
    }
}

bool isAsAgreed(const Fingerprints& agreed, const std::vector<PropositionFile>& files) {
    const auto isCovered = [&](const PropositionFile& file) {
        return isQueryFile(file.path) || agreed.contains(file.path);
    };
    const auto isUnchanged = [](const auto& entry) {
        return entry.second == fingerprintOf(entry.first);
    };
    return std::ranges::all_of(files, isCovered) && std::ranges::all_of(agreed, isUnchanged);
}

} // namespace dltl::core
