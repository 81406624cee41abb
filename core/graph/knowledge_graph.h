// The RDF that goes with one log. It is loaded when it is first needed.
#pragma once

#include "base/diagnostic.h"
#include "base/job.h"
#include "graph/files.h"
#include "graph/store.h"
#include "log/event_log.h"

#include <mutex>

namespace dltl::core {

/// A store, and which of its graphs belongs to which event. Any thread may use it.
class EventGraphs {
public:
    /// Loads the files. Throws a Failure or Cancelled.
    EventGraphs(std::shared_ptr<const EventLog> log, GraphFiles files, int threads, Job& job);

    const EventLog& log() const { return *log_; }
    const GraphFiles& files() const { return files_; }
    const GraphStore& store() const { return store_; }

    /// The attribute that names the events' graphs: `Event` if it names any, and else the one that
    /// names those of the most events. Null if none does.
    const Column* column() const { return column_; }
    /// `noTerm`, or a term with no graph, if the event has none.
    TermId graphOf(EventIndex event) const {
        return column_ != nullptr ? (*names_)[column_->codes[event]] : noTerm;
    }

    /// The text that names the graph of an event or of its tuple. Any other value stays as it is.
    Value nameIn(Value event) const;

    /// The IRI that each value of a coded column spells; `noTerm` if the store lacks it.
    const std::vector<TermId>& termsOf(const Column& column) const;
    std::size_t eventsWithGraphIn(const Column& column) const;

private:
    std::shared_ptr<const EventLog> log_;
    GraphFiles files_;
    GraphStore store_;
    int threads_;
    const Column* column_ = nullptr;
    const std::vector<TermId>* names_ = nullptr;

    struct Lookup {
        std::vector<TermId> terms;
        std::size_t eventsWithGraph = 0;
    };
    const Lookup& lookUp(const Column& column) const;
    mutable std::mutex mutex_;
    mutable std::map<const Column*, Lookup> lookups_;
};

using EventGraphsPtr = std::shared_ptr<const EventGraphs>;

/// What the user is told once it has loaded: its size, and the events that have no graph.
std::vector<Diagnostic> reportOn(const EventGraphs& graphs);

class KnowledgeGraph {
public:
    /// If the files name no graph, the .nq file beside the log is used.
    explicit KnowledgeGraph(std::shared_ptr<const EventLog> log, const GraphFiles& files = {},
                            int threads = 0);

    const EventLog& log() const { return *log_; }

    const GraphFiles& files() const { return files_; }

    /// Whether there is anything to load.
    bool exists() const { return !files_.empty() || log_->origin().format == LogFormat::Synthea; }

    /// Loads it, or waits for the thread that does. Throws Cancelled, or a Failure if there
    /// are no files or one is malformed; that is repeated at once until a file changes.
    EventGraphsPtr load(Job& job) const;
    /// Null until `load` has succeeded.
    EventGraphsPtr loaded() const;

private:
    std::shared_ptr<const EventLog> log_;
    GraphFiles files_;
    int threads_;
    mutable std::timed_mutex loading_;
    mutable std::optional<Diagnostic> fault_;
    mutable std::string stampsAtFault_;
    mutable EventGraphsPtr graphs_;
    mutable std::atomic<bool> isLoaded_ = false; ///< Once set, `graphs_` is constant.
};

using KnowledgeGraphPtr = std::shared_ptr<const KnowledgeGraph>;

} // namespace dltl::core
