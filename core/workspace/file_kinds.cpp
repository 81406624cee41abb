#include "workspace/file_kinds.h"

#include "base/input_file.h"
#include "base/qt_text.h"
#include "base/text.h"
#include "log/import/file_content.h"
#include "log/import/load.h"
#include "log/synthea/synthea_export.h"
#include "model/process_model.h"
#include "rules/declare_file.h"
#include "table/database/database_url.h"
#include "workspace/workspace_file.h"

#include <QDir>
#include <QFileInfo>

namespace dltl::core {
namespace {

bool startsAsLog(const std::string& path, Job& job) {
    try {
        const ProposedMapping mapping = proposeMapping(path, {}, job);
        return mapping.roles.contains(Role::Case) || mapping.roles.contains(Role::Activity);
    } catch (const Failure&) {
        return false;
    }
}

/// A Synthea module has the same suffix.
bool isLogInJson(const std::string& path, Job& job) {
    try {
        return splitLogFileName(path).suffix == ".json" && Source(path, {}, job).kind() != CsvLogs;
    } catch (const Failure&) {
        return false;
    }
}

/// Anything else is a log, or loading says what it is.
bool isPlainText(const std::string& path, Job& job) {
    InputFile file(path, job);
    try {
        return contentOf(file, path, {}) == Content::Text;
    } catch (const Failure&) {
        return false;
    }
}

} // namespace

FileKind kindOfFile(const std::string& path, Job& job) {
    const QFileInfo file(QString::fromStdString(path));
    const std::string suffix = '.' + file.suffix().toLower().toStdString();
    if (file.isDir())
        syntheaFilesIn(path); // It refuses any other folder.
    if (isDatabaseUrl(path) || file.isDir() || isLogInJson(path, job))
        return FileKind::Log;
    if (suffix == ".py")
        return FileKind::Python;
    if (isQueryFile(path))
        return FileKind::Queries;
    if (rdfFormatOf(path) && suffix != ".xml") // Most XML is not RDF.
        return FileKind::Rdf;
    if (modelFormatOf(path) != ModelFormat::MapOfLog)
        return FileKind::Model;
    if (suffix == declareSuffix)
        return FileKind::Declare;
    if (isRulesFile(path))
        return FileKind::Rules;
    if (suffix == workspaceSuffix)
        return FileKind::Workspace;
    const LogFileName name = splitLogFileName(path);
    if (name.suffix == ".txt")
        return startsAsLog(path, job) ? FileKind::Log : FileKind::Script;
    // Loading knows that LOG means LOG.mod.
    return name.format || (!file.exists() && file.suffix().isEmpty()) ||
                   (file.isFile() && !isPlainText(path, job))
               ? FileKind::Log
               : FileKind::Script;
}

bool arePartsOfOneLog(const std::vector<std::string>& paths) {
    return !syntheaTablesAmong(paths).empty() ||
           std::ranges::all_of(
               paths, [](const std::string& it) { return splitLogFileName(it).suffix == ".json"; });
}

SortedFiles sortFiles(const std::vector<std::string>& names, Job& job) {
    SortedFiles files;
    for (const std::string& name : names) {
        try {
            const std::string source = takePasswordFrom(name);
            const std::string path =
                isDatabaseUrl(source)
                    ? source
                    : QDir::cleanPath(QFileInfo(qt(name)).absoluteFilePath()).toStdString();
            files.byKind[kindOfFile(path, job)].push_back(path);
        } catch (const Failure& failure) {
            files.refusals.push_back(failure.diagnostic());
        }
    }
    for (const FileKind kind : {FileKind::Log, FileKind::Workspace, FileKind::Model}) {
        std::vector<std::string>& alike = files.byKind[kind];
        if (alike.size() < 2 || (kind == FileKind::Log && arePartsOfOneLog(alike)))
            continue;
        for (std::size_t i = 1; i < alike.size(); ++i)
            files.refusals.push_back({.message = "it was not opened, because a window holds one "
                                                 "log, one model and one workspace",
                                      .place = {alike[i]}});
        alike.resize(1);
    }
    return files;
}

} // namespace dltl::core
