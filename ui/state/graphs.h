// The knowledge graph of the open log: loaded when something wants it, and reported on.
#pragma once

#include "graph/knowledge_graph.h"
#include "state/document.h"
#include "state/notices.h"

#include <QFileSystemWatcher>

namespace dltl::ui {

class Graphs : public QObject {
    Q_OBJECT

public:
    Graphs(Document& document, Lanes& lanes, Notices& notices);

    /// Null while no log is open.
    const core::KnowledgeGraphPtr& graph() const { return graph_; }
    /// Null until it has loaded.
    const core::EventGraphsPtr& loaded() const { return loaded_; }
    bool isLoading() const { return lane_.isBusy(); }
    const std::optional<core::Diagnostic>& fault() const { return fault_; }

    /// Loads it, unless that has been tried. Files that the workspace names load by themselves.
    void want();
    /// To those in use, among which may be the one beside the log.
    void add(const core::GraphFiles& more);
    /// Reads the files again.
    void reload();
    /// Whether a file has changed since it was read.
    bool isOutdated() const { return isOutdated_; }

signals:
    /// By another graph for the same log.
    void replaced();
    void changed();

private:
    void replace();
    void report();
    void noteChange(const QString& path);

    Document& document_;
    Notices& notices_;
    core::KnowledgeGraphPtr graph_;
    core::EventGraphsPtr loaded_;
    std::optional<core::Diagnostic> fault_;
    bool isWanted_ = false;
    bool isOutdated_ = false;
    QFileSystemWatcher watcher_;
    Lane lane_;
};

} // namespace dltl::ui
