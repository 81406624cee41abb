// The events that may meet one conjunction of conditions, arranged for searching.
//
// Closed conditions pick the candidates, and equalities group them. Over each group stands a binary
// tree of Spreads, and a search skips each subtree in which some comparison cannot come out as
// wanted. On sorted values that is a binary search, and for `!=` it skips stretches of one value. A
// running minimum and maximum tell at once when nothing is left to find. A window on unsorted
// values gets a ValueWindow besides.
#pragma once

#include "engine/key_groups.h"
#include "engine/open_node.h"
#include "engine/value_window.h"

namespace dltl::core {

struct WantedValue {
    const OpenNode* open;
    bool wanted;
};

class CandidateTree {
public:
    /// What one thread keeps from one search in this tree to the next.
    struct Scratch {
        std::string key;
        std::vector<Spread> anchors;
        std::vector<Spread> candidates;
        std::vector<Spread> steps;
        std::vector<Possibilities> accepted;
        std::size_t lastStart = 0;
        std::size_t nodesTried = 0;
    };

    CandidateTree(const std::vector<WantedValue>& conditions, BitVector candidates, Anchors anchors,
                  Direction direction, const Sequences& sequences, Context& context);

    bool empty() const { return groups_->entries().empty(); }

    /// No candidate from `from` up to the result meets the conditions. At most `limit`.
    Ordinal findFirst(Ordinal from, Ordinal limit, Context& context, const Faults& faults,
                      Scratch& scratch) const;

private:
    struct Literal {
        const PlanNode* test;
        Possibilities accepted;

        /// An exception counts too until it has been reported, so that skipping cannot hide it.
        Possibilities acceptedNow(const Faults& faults) const {
            return faults.has(*test) ? accepted : accepted | mayRaise;
        }
    };

    struct Comparison {
        Literal literal;
        Relation relation;
        std::vector<const Spread*> parts; ///< The nodes of each candidate part.
        bool boundsWindow = false;
    };

    /// Of one expression: for each candidate, the spread from there to the end of its group; then
    /// the tree, level by level from the blocks. Both ends of a window share one.
    using Nodes = std::vector<Spread>;

    void addTest(const OpenNode& open, bool wanted, std::vector<Relation>& equalities);
    /// Of a part of a freeze's body that must hold. `search` is the one whose goal it is in, if
    /// any.
    void addTestsBeyond(const OpenNode& open, VariableSet candidate, const Search* search,
                        Context& context);
    void buildTrees(Context& context);
    void buildWindow(Context& context);
    ValueWindow::Aim aimWindow(Scratch& scratch) const;
    void addLeaves(Relation& relation, std::size_t part, Nodes& nodes, Context& context) const;
    void completeTree(Nodes& nodes) const;
    bool guardsPass(Context& context, const Faults& faults) const;
    template <typename SpreadOfPart>
    bool admits(Scratch& scratch, const SpreadOfPart& spreadOf) const;
    Ordinal findFrom(std::size_t index, KeyGroups::Entry end, Context& context,
                     const Faults& faults, Scratch& scratch) const;

    Direction direction_;
    const Sequences* sequences_;
    std::vector<Literal> guards_;         ///< Tests that read no candidate.
    std::vector<Literal> equalities_;     ///< Those that pick the group.
    std::vector<Comparison> comparisons_; ///< Those that the trees decide.
    std::optional<KeyGroups> groups_;
    std::map<std::string, Nodes> trees_;
    std::optional<ValueWindow> window_;
    std::vector<std::size_t> levelStarts_; ///< In Nodes; the last is their end.
};

} // namespace dltl::core
