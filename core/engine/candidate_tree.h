// The events that may meet one conjunction of conditions, arranged for searching.
//
// Closed conditions pick the candidates. Equalities split them into groups by key. Within a group
// they stand in search order under a binary tree of Spreads, and a search skips each subtree in
// which some comparison cannot come out as wanted. On sorted values that is a binary search; for an
// order it is a running minimum or maximum; for `!=` it skips stretches of one value.
#pragma once

#include "engine/open_node.h"
#include "engine/relation.h"
#include "engine/run.h"

namespace dltl::core {

/// An event's number in search order, so that one ascending search serves both directions.
using Ordinal = std::uint32_t;

/// Its own inverse.
constexpr Ordinal ordinalOf(EventIndex event, Direction direction) {
    return direction == Direction::Future ? event : ~event - 1;
}

struct Condition {
    const OpenNode* open;
    bool wanted;
};

class CandidateTree {
public:
    /// Buffers that one thread reuses from search to search.
    struct Scratch {
        std::string key;
        std::vector<Spread> anchors;
        std::vector<Outcomes> accepted;
    };

    CandidateTree(const std::vector<Condition>& conditions, BitVector candidates,
                  Direction direction, const Run& run);

    bool empty() const { return order_.empty(); }

    /// No candidate from `from` up to the result meets the conditions. At most `limit`.
    Ordinal findFirst(Ordinal from, Ordinal limit, Context& context, const Faults& faults,
                      Scratch& scratch) const;

private:
    struct Literal {
        const PlanNode* test;
        Outcomes accepted;

        /// An exception counts too until it has been reported, so that skipping cannot hide it.
        Outcomes acceptedNow(const Faults& faults) const {
            return faults.has(*test) ? accepted : accepted | mayRaise;
        }
    };

    struct Comparison {
        Literal literal;
        Relation relation;
        std::vector<Spread> trees; ///< One tree per candidate part, one after the other.
    };

    void addTest(const OpenNode& open, bool wanted);
    void arrange(const std::vector<EventIndex>& events, Direction direction, Context& context);
    std::uint32_t groupOf(Context& context, std::string& key);
    void buildTrees(Comparison& comparison, Direction direction, Context& context) const;
    bool guardsPass(Context& context, const Faults& faults) const;
    bool admits(std::size_t node, const Scratch& scratch) const;
    Ordinal findInGroup(std::uint32_t group, Ordinal from, Ordinal limit, Context& context,
                        const Faults& faults, Scratch& scratch) const;

    std::vector<Literal> guards_;         ///< Tests that read no candidate.
    std::vector<Comparison> equalities_;  ///< Those that pick the group.
    std::vector<Comparison> comparisons_; ///< Those that the tree decides.

    StringPool groupKeys_;
    std::vector<std::uint32_t> groupStarts_;
    std::vector<Ordinal> order_;
    std::vector<std::size_t> levelStarts_; ///< In a tree, leaves first; then the tree's size.
};

} // namespace dltl::core
