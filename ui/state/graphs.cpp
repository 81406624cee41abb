#include "state/graphs.h"

#include "state/watching.h"
#include "widgets/text.h"

#include <QFile>

namespace dltl::ui {
namespace {

constexpr const char* graphTopic = "graph";
constexpr const char* changeOfGraphTopic = "changed graph";

} // namespace

Graphs::Graphs(Document& document, Lanes& lanes, Notices& notices)
    : document_(document), notices_(notices), lane_(lanes, "Loading the graph") {
    connect(&document, &Document::logChanged, this, &Graphs::replace);
    connect(&document, &Document::graphFilesChanged, this, &Graphs::reload);
    // A check may load it too.
    connect(
        &lanes, &Lanes::busyChanged, this,
        [this] {
            if (graph_ && graph_->loaded() && !loaded_ && !isLoading()) {
                isWanted_ = false;
                want();
            }
        },
        Qt::QueuedConnection);
    connect(&lane_, &Lane::cancelledByUser, this, &Graphs::changed);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, &Graphs::noteChange);
}

void Graphs::replace() {
    lane_.cancel();
    const core::GraphFiles files =
        document_.isShowingRun() ? core::GraphFiles() : document_.workspace().graph;
    graph_ = document_.log()
                 ? std::make_shared<core::KnowledgeGraph>(document_.log()->events, files)
                 : nullptr;
    loaded_ = nullptr;
    fault_.reset();
    isWanted_ = false;
    isOutdated_ = false;
    watchOnly(watcher_, {});
    emit notices_.withdrawn(changeOfGraphTopic);
    emit notices_.withdrawn(graphTopic);
    if (!files.empty())
        want();
    emit changed();
}

void Graphs::add(const core::GraphFiles& more) {
    document_.leaveRun();
    core::GraphFiles files = document_.workspace().graph;
    if (document_.ownLog() && !more.graphs.empty())
        files.graphs = graph_->files().graphs;
    files.graphs.insert(files.graphs.end(), more.graphs.begin(), more.graphs.end());
    files.ontologies.insert(files.ontologies.end(), more.ontologies.begin(), more.ontologies.end());
    document_.setGraphFiles(std::move(files));
}

void Graphs::reload() {
    replace();
    emit replaced();
}

void Graphs::want() {
    if (!graph_ || !graph_->exists() || std::exchange(isWanted_, true))
        return;
    for (const auto& paths : {graph_->files().graphs, graph_->files().ontologies})
        for (const std::string& path : paths)
            if (QFile::exists(qt(path)))
                watcher_.addPath(qt(path));
    lane_.compute(
        [graph = graph_](core::Job& job) { return graph->load(job); },
        [this](core::EventGraphsPtr loaded) {
            loaded_ = std::move(loaded);
            report();
            emit changed();
        },
        [this](const core::Diagnostic& fault) {
            fault_ = fault;
            notices_.fail(graphTopic, sentenceOf(fault), {{"Load It Again", [this] { reload(); }}});
            emit changed();
        });
    emit changed();
}

/// A large file may still be being written, so the user says when to read it.
void Graphs::noteChange(const QString& path) {
    if (fault_ || std::exchange(isOutdated_, true))
        return;
    notices_.warn(changeOfGraphTopic,
                  fileNameOf(path.toStdString()) +
                      " has changed. The results are still those of its earlier content.",
                  {{"Reload and Check", [this] { reload(); }}});
}

void Graphs::report() {
    QStringList warnings;
    for (const core::Diagnostic& finding : core::reportOn(*loaded_))
        if (finding.severity == core::Severity::Note)
            emit notices_.mentioned(sentenceOf(finding));
        else
            warnings.append(sentenceOf(finding));
    if (!warnings.isEmpty())
        notices_.warn(graphTopic, warnings.join('\n'));
}

} // namespace dltl::ui
