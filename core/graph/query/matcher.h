// Answers a query by backtracking over one row of terms, and stops at the first solution.
// matcher.cpp has SPARQL's algebra, and triple_matching.cpp its basic patterns.
#pragma once

#include "base/job.h"
#include "graph/query/paths.h"
#include "graph/query/query.h"
#include "graph/query/regexes.h"

#include <set>

namespace dltl::core {

/// For one thread. It remembers the outcomes of filters and paths from one question to the next.
class Matcher {
public:
    Matcher(const AskQuery& query, const GraphStore& store, const Job& job);

    /// Any term gets a number, whether or not the store has it.
    TermId idOf(std::string_view key);
    std::string_view keyOf(TermId term) const;
    void bind(std::size_t parameter, TermId term);
    /// Why the bound arguments make no regular expression where one is needed; or empty.
    std::string regexFault();

    bool holds();
    /// The triples that the solutions use, each with the name of the graph that it was sought in.
    std::set<std::pair<TermId, Triple>> witnesses();

    /// What filters could not compute, as `passes` words it.
    std::set<std::string> typeErrors;

private:
    /// What to do with a solution, which is in the row. It returns true to end the search.
    class Next {
    public:
        template <typename Function>
        Next(const Function& function)
            : function_(&function), call_([](const void* erased) -> bool {
                  return (*static_cast<const Function*>(erased))();
              }) {}
        bool operator()() const { return call_(function_); }

    private:
        const void* function_;
        bool (*call_)(const void*);
    };

    struct ActiveGraph {
        TermId name;
        GraphView view;
    };

    using Values = std::array<TermId, firstFixedSlot>;

    // Each calls `next` on its solutions, and returns whether that ended the search. The row is
    // then as it was.
    bool solve(const GraphPattern& pattern, const ActiveGraph& graph, Next next);
    bool solveParts(const GraphPattern& group, std::size_t from, const ActiveGraph& graph,
                    Next next);
    bool solveOptional(const GraphPattern& optional, const ActiveGraph& graph, Next next);
    bool solveTriples(std::span<const TriplePattern> triples, std::uint64_t left,
                      const ActiveGraph& graph, Next next);
    bool solveTriple(const TriplePattern& pattern, const ActiveGraph& graph, Next next);
    bool solvePath(const TriplePattern& path, const ActiveGraph& graph, Next next);
    bool solvePathFromEachNode(const TriplePattern& path, const ActiveGraph& graph, Next next);
    bool withValue(Slot slot, TermId term, Next next);
    bool withValues(SlotSet slots, const Values& values, Next next);
    /// Runs `search` with the variables unbound, and gives it what they were.
    template <typename Search>
    bool withUnbound(SlotSet slots, const Search& search);

    bool isRemovedBy(const GraphPattern& pattern, const ActiveGraph& graph);
    bool passesAll(const std::vector<GroupFilter>& conditions);
    std::size_t costOf(const TriplePattern& pattern, const GraphView& graph) const;
    SlotSet boundAmong(SlotSet slots) const;

    const AskQuery& query_;
    const GraphStore& store_;
    const Job& job_;
    const ActiveGraph unnamed_;
    std::vector<TermId> row_;
    StringPool otherTerms_;
    StringPool filterInputs_;
    std::vector<bool> filterOutcomes_; ///< By the codes of `filterInputs_`.
    std::vector<TermId> inputs_;       ///< A buffer, reused to avoid allocations.
    Regexes regexes_;
    Paths paths_;
    bool keepsTrail_ = false;
    std::vector<std::pair<TermId, Triple>> trail_; ///< The triples matched so far.
};

} // namespace dltl::core
