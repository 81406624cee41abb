#include "workspace/workspace.h"

#include "model/process_model.h"

#include <QFileInfo>

namespace dltl::core {

void replaceLog(Workspace& workspace, const std::string& path) {
    if (QFileInfo(QString::fromStdString(path)).absoluteFilePath() !=
        QFileInfo(QString::fromStdString(workspace.log.path)).absoluteFilePath())
        workspace.graph.graphs.clear();
    workspace.log.path = path;
}

Analysis analysisOf(const Workspace& workspace, std::shared_ptr<const EventLog> log) {
    return {.log = std::move(log), .macros = workspace.macros, .scope = workspace.scope};
}

Analysis analysisOf(const Workspace& workspace, std::shared_ptr<const ProcessModel> model) {
    return {.log = model->vocabulary, .macros = workspace.macros, .model = std::move(model)};
}

} // namespace dltl::core
