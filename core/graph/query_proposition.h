// An ASK query as a proposition, which runs natively and on any number of threads.
#pragma once

#include "expr/supplier.h"
#include "graph/knowledge_graph.h"
#include "graph/query/definitions.h"

namespace dltl::core {

class QueryProposition : public Proposition {
public:
    QueryProposition(std::shared_ptr<const Definition> definition, KnowledgeGraphPtr graph);

    /// What messages call the query.
    std::string title() const {
        return definition_->name == unnamedQuery ? "the query" : definition_->name;
    }
    const AskQuery& query() const { return definition_->query; }

    bool isNative() const override { return true; }
    void adapt(Expression& call) const override;
    std::vector<std::string> prepare(const Expression& call, Job& job) const override;

    /// The triples that make it true, in the event's graph and the ontology. After `prepare`.
    std::vector<Triple> witnesses(Arguments arguments, EventIndex event, Context& context) const;

protected:
    Value compute(Arguments arguments, Context& context) const override;

private:
    class Runner;
    using Columns = std::vector<const Column*>;

    PropositionPtr variantFor(const Columns& columns) const;
    Runner& runnerIn(Context& context) const;

    std::shared_ptr<const Definition> definition_;
    KnowledgeGraphPtr graph_;
    /// For each argument that arrives as an event: the attribute that names its graph, or null for
    /// the usual one. So `x[Event]` costs a look into a table, and not a search for its text.
    Columns columns_;
    mutable std::mutex mutex_;
    mutable std::map<Columns, PropositionPtr> variants_;
};

} // namespace dltl::core
