// The partners of one long case or group that are still to be had, arranged so that a trigger finds
// those that may suit it without visiting the others. Unlike in a CandidateTree, they come and go.
#pragma once

#include "engine/relation.h"

#include <array>

namespace dltl::core {

class PartnerPool {
public:
    enum Shelf : std::uint8_t { Free, PerhapsTaken };

    /// All are free at first. `tests` are on `triggerVariable` and the present event.
    PartnerPool(std::span<const PlanNode* const> tests, std::span<const EventIndex> partners,
                std::span<const EventIndex> triggers, Context& context);

    /// If so, `next` is slowed by partners before `from`, which should be taken off the shelves.
    bool isByValue() const { return isByValue_; }
    /// Before `next`, with the trigger bound.
    void aimAt(Context& context);
    /// The first partner on the shelf, from `from` up to `end`, that may suit the trigger; or
    /// `end`.
    std::size_t next(Shelf shelf, std::size_t from, std::size_t end);
    void put(Shelf shelf, std::size_t partner, bool isThere);

private:
    std::uint32_t keyOf(bool ofTrigger, Context& context);
    std::optional<std::size_t> partInWindow(const EventLog& log) const;
    bool admits(Shelf shelf, std::size_t node);
    void seekByValue(Shelf shelf, std::size_t node, std::size_t height, std::size_t from,
                     std::size_t& found);
    void join(Shelf shelf, std::size_t node);

    std::vector<Relation> keys_;        ///< Equalities for which no event lacks a value.
    std::vector<Relation> comparisons_; ///< The others.

    /// For each partner, the hash of its keys and then its number. Sorted, they are the leaves.
    std::vector<std::uint64_t> entries_;
    bool isByValue_ = false; ///< Those of one hash are then sorted by what a tolerance bounds.
    std::vector<std::uint32_t> leafOf_;
    std::size_t leafCount_ = 0; ///< A power of two, and the number of the first leaf.
    std::size_t partCount_ = 0;
    std::vector<Spread> own_;                           ///< `partCount_` for each partner.
    std::array<std::vector<Spread>, 2> spreads_;        ///< The same for each node, on each shelf.
    std::array<std::vector<std::uint32_t>, 2> firstIn_; ///< The earliest partner under each node.

    std::uint64_t aim_ = 0;
    std::pair<std::size_t, std::size_t> aimedLeaves_; ///< By value: those with that hash.
    std::vector<Spread> anchors_;
    std::vector<Spread> steps_;
    std::string key_;
};

} // namespace dltl::core
