// How Python's code reaches the knowledge graph and the propositions that query it.
#pragma once

#include "python/handle.h"

#include "expr/supplier.h"
#include "graph/knowledge_graph.h"

#include <utility>

namespace dltl::core {

/// All of it needs Python's lock.
class GraphAccess : public std::enable_shared_from_this<GraphAccess> {
public:
    GraphAccess(std::shared_ptr<const EventLog> log, KnowledgeGraphPtr graph);

    /// Runs work in which Python may use the graph. If the graph does not load, that fails the
    /// work as a whole, and is no exception that would make one expression false.
    void serve(const std::function<void()>& work, Job& job);

    /// For after a call, since the code may have caught the interruption and gone on.
    void throwIfFailed() const;
    /// About the queries that have been asked, each once.
    std::vector<std::string> takeWarnings() { return std::exchange(warnings_, {}); }

    /// An object with the module's native propositions as its functions.
    py::object objectOf(const SuppliedModule& module);

private:
    template <typename Work>
    py::object guarded(const Work& work);
    py::object call(const PropositionPtr& proposition, const py::tuple& objects);
    py::object ask(const std::string& query, const py::dict& arguments, const py::set& iris);
    py::object triples(py::handle event);
    /// Once in a check, since the IRIs may come from the log.
    void warnIfUnknown(const std::string& key);

    std::shared_ptr<const EventLog> log_;
    KnowledgeGraphPtr graph_;
    std::map<std::string, PropositionPtr> queries_; ///< By their parameters and text.
    Job* job_ = nullptr;                            ///< During `serve`, like the rest.
    std::optional<Context> context_;
    std::optional<Diagnostic> fault_;
    std::set<PropositionPtr> prepared_;
    std::vector<std::string> warnings_;
    bool hasNamedUnknown_ = false;
};

} // namespace dltl::core
