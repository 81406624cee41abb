#include "graph/knowledge_graph.h"

#include "base/input_file.h"
#include "base/parallel.h"
#include "base/ranges.h"
#include "base/text.h"
#include "graph/read/load.h"
#include "log/import/load.h"

namespace dltl::core {
namespace {

constexpr std::string_view usualColumn = "Event";

Diagnostic missingGraphs(const EventGraphs& graphs, std::size_t missing) {
    const EventLog& log = graphs.log();
    if (graphs.column() == nullptr)
        return warning(concat("none of the ", counted(log.eventCount(), "event"),
                              " has a graph, because no attribute of the log holds the IRI of a "
                              "named graph; so no GRAPH pattern can match"));
    EventIndex first = 0;
    while (!graphs.store().graph(graphs.graphOf(first)).empty())
        ++first;
    return warning(concat(grouped(missing), " of ", counted(log.eventCount(), "event"),
                          missing == 1 ? " has" : " have",
                          " no graph, so no GRAPH pattern matches there; the first is event ",
                          log.positionOf(first), " of trace ",
                          cited(log.traceId(log.traceOf(first)))));
}

std::size_t graphsOfNoEvent(const EventGraphs& graphs) {
    const GraphStore& store = graphs.store();
    BitVector used(store.termCount());
    for (const TermId name : graphs.termsOf(*graphs.column()))
        if (!store.graph(name).empty())
            used.set(name);
    return store.graphCount() - used.count();
}

} // namespace

EventGraphs::EventGraphs(std::shared_ptr<const EventLog> log, GraphFiles files, int threads,
                         Job& job)
    : log_(std::move(log)), files_(std::move(files)),
      store_(loadStore(files_, threads, job, log_.get())), threads_(threads) {
    std::size_t most = 0;
    const auto consider = [&](const Column* column) {
        if (column != nullptr && column->isCoded() && eventsWithGraphIn(*column) > most) {
            most = eventsWithGraphIn(*column);
            column_ = column;
            names_ = &termsOf(*column);
        }
    };
    consider(log_->attributeNamed(usualColumn));
    if (column_ == nullptr)
        std::ranges::for_each(log_->attributes(), consider);
}

Value EventGraphs::nameIn(Value event) const {
    const bool isTuple = event.is(Value::Kind::Tuple) && event.items().size() == log_->tupleSize();
    if (!isTuple && !event.is(Value::Kind::Event))
        return event;
    if (column_ == nullptr)
        return Value::ofStr("");
    return isTuple ? event.items()[log_->tupleIndexOf(column_->name).value_or(0)]
                   : column_->at(static_cast<EventIndex>(event.integer()));
}

const EventGraphs::Lookup& EventGraphs::lookUp(const Column& column) const {
    constexpr std::size_t valuesPerTask = 8'192;
    const std::lock_guard lock(mutex_);
    if (const auto known = lookups_.find(&column); known != lookups_.end())
        return known->second;
    const std::size_t count = column.values.size();
    Lookup lookup{std::vector<TermId>(count, noTerm)};
    parallelFor(threads_, (count + valuesPerTask - 1) / valuesPerTask, [&](std::size_t task) {
        for (std::size_t i = task * valuesPerTask; i < std::min(count, (task + 1) * valuesPerTask);
             ++i)
            if (const Value value = column.values[i]; value.is(Value::Kind::Str))
                lookup.terms[i] = value.text().starts_with('<') ? store_.find(value.text())
                                                                : store_.find(iriKey(value.text()));
    });
    for (const std::uint32_t code : column.codes)
        lookup.eventsWithGraph += store_.graph(lookup.terms[code]).empty() ? 0 : 1;
    return lookups_[&column] = std::move(lookup);
}

const std::vector<TermId>& EventGraphs::termsOf(const Column& column) const {
    return lookUp(column).terms;
}

std::size_t EventGraphs::eventsWithGraphIn(const Column& column) const {
    return lookUp(column).eventsWithGraph;
}

std::vector<Diagnostic> reportOn(const EventGraphs& graphs) {
    const GraphStore& store = graphs.store();
    const std::size_t missing =
        graphs.log().eventCount() -
        (graphs.column() != nullptr ? graphs.eventsWithGraphIn(*graphs.column()) : 0);
    std::string summary = concat("loaded ", counted(store.quadCount(), "quad"), " in ",
                                 counted(store.graphCount(), "named graph"));
    const std::vector<std::string> names = transformed(graphs.files().graphs, withoutFolder);
    if (!names.empty())
        summary += " from " + citedList(names);
    if (!graphs.files().ontologies.empty())
        summary += concat(", and an ontology of ", counted(store.ontology().size(), "triple"));
    if (graphs.column() != nullptr)
        summary += concat("; ", cited(graphs.column()->name), " names the graph of ",
                          missing == 0 ? "every event" : "an event");

    if (const std::size_t spare = graphs.column() != nullptr ? graphsOfNoEvent(graphs) : 0;
        spare > 0)
        summary += concat("; no event has ", grouped(spare), " of the graphs");

    std::vector<Diagnostic> report = {{Severity::Note, summary}};
    if (graphs.log().hasFileChanged())
        report.push_back(warning("the log's file has changed since it was opened, so these graphs "
                                 "may be those of other events; open the log again"));
    if (missing > 0)
        report.push_back(missingGraphs(graphs, missing));
    if (store.unnamed().size() > 0)
        report.push_back(warning(
            concat("the default graph has ", counted(store.unnamed().size(), "triple"),
                   ", which only patterns outside GRAPH see; for every event's graph to see a "
                   "file, load it as an ontology")));
    if (store.ontologyHadGraphs())
        report.push_back(warning("the ontology has named graphs, and every event sees all of them; "
                                 "if they belong to events, load the file as a graph"));
    return report;
}

KnowledgeGraph::KnowledgeGraph(std::shared_ptr<const EventLog> log, const GraphFiles& files,
                               int threads)
    : log_(std::move(log)), files_(withGraphBeside(log_->path(), files)), threads_(threads) {}

EventGraphsPtr KnowledgeGraph::load(Job& job) const {
    std::unique_lock lock(loading_, std::defer_lock);
    // By the system clock, since the ThreadSanitizer of GCC 12 does not see a lock timed otherwise.
    while (!isLoaded_ &&
           !lock.try_lock_until(std::chrono::system_clock::now() + std::chrono::milliseconds(10)))
        job.throwIfCancelled();
    if (isLoaded_)
        return graphs_;
    if (!exists())
        throw Failure(
            concat("this needs the events' graphs, but no graph file was given, and there "
                   "is no ",
                   splitLogFileName(log_->path()).stem, ".nq"));
    std::string stamps;
    for (const auto& paths : {files_.graphs, files_.ontologies})
        for (const std::string& path : paths)
            stamps += stampOf(path) + '\n';
    if (!fault_ || stamps != stampsAtFault_) {
        try {
            graphs_ = std::make_shared<EventGraphs>(log_, files_, threads_, job);
            isLoaded_ = true;
            return graphs_;
        } catch (const Failure& failure) {
            fault_ = failure.diagnostic();
            stampsAtFault_ = stamps;
        }
    }
    throw Failure(*fault_);
}

EventGraphsPtr KnowledgeGraph::loaded() const {
    return isLoaded_ ? graphs_ : nullptr;
}

} // namespace dltl::core
