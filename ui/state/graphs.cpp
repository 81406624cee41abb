#include "state/graphs.h"

#include "common/text.h"

namespace dltl::ui {
namespace {

constexpr const char* graphTopic = "graph";

} // namespace

Graphs::Graphs(Document& document, Lanes& lanes, Notices& notices)
    : document_(document), notices_(notices), lane_(lanes, "Loading the graph") {
    connect(&document, &Document::logChanged, this, &Graphs::replace);
    connect(&document, &Document::graphFilesChanged, this, &Graphs::reload);
    connect(&lane_, &Lane::cancelledByUser, this, &Graphs::changed);
}

void Graphs::replace() {
    lane_.cancel();
    const core::GraphFiles& files = document_.workspace().graph;
    graph_ = document_.log()
                 ? std::make_shared<core::KnowledgeGraph>(document_.log()->events, files)
                 : nullptr;
    loaded_ = nullptr;
    fault_.reset();
    isWanted_ = false;
    emit notices_.withdrawn(graphTopic);
    if (!files.empty())
        want();
    emit changed();
}

void Graphs::reload() {
    replace();
    emit replaced();
}

void Graphs::want() {
    if (!graph_ || graph_->files().empty() || std::exchange(isWanted_, true))
        return;
    lane_.replace(computing([graph = graph_](core::Job& job) { return graph->load(job); },
                            [this](core::EventGraphsPtr loaded) {
                                loaded_ = std::move(loaded);
                                report();
                                emit changed();
                            }),
                  [this](const core::Diagnostic& fault) {
                      fault_ = fault;
                      emit notices_.posted({graphTopic,
                                            core::Severity::Error,
                                            sentenceOf(fault),
                                            {{"Load It Again", [this] { reload(); }}}});
                      emit changed();
                  });
    emit changed();
}

void Graphs::report() {
    QStringList doubts;
    for (const core::Diagnostic& finding : core::reportOn(*loaded_))
        if (finding.severity == core::Severity::Note)
            emit notices_.mentioned(sentenceOf(finding));
        else
            doubts.append(sentenceOf(finding));
    if (!doubts.isEmpty())
        emit notices_.posted({graphTopic, core::Severity::Warning, doubts.join('\n')});
}

} // namespace dltl::ui
