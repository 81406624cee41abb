// Candidate events, grouped by their trace and by the values that must equal the anchor's. Within a
// group they stand in search order.
//
// A group is known by a hash alone. Two that collide only make a search propose events in vain, and
// sorting by hash touches memory in order, where a hash table would miss the cache at every event.
#pragma once

#include "engine/check_state.h"
#include "engine/relation.h"

namespace dltl::core {

/// An event's number in search order, so that one ascending search serves both directions.
using Ordinal = std::uint32_t;

/// Its own inverse.
constexpr Ordinal ordinalOf(EventIndex event, Direction direction) {
    return direction == Direction::Future ? event : ~event - 1;
}

/// The events at which the outermost freeze binds its variables.
struct Anchors {
    const BitVector& events;
    VariableSet variables;
};

class KeyGroups {
public:
    using Group = std::uint32_t;
    /// A group in the high half, and an ordinal in the low.
    using Entry = std::uint64_t;

    static constexpr Entry entryOf(Group group, Ordinal ordinal) {
        return Entry{group} << 32 | ordinal;
    }
    static constexpr Group groupOf(Entry entry) { return static_cast<Group>(entry >> 32); }

    /// Where to search for one anchor.
    struct Lookup {
        enum class Kind : std::uint8_t { Unknown, Found, EqualsNothing, Raises };
        Kind kind = Kind::Unknown;
        Group group = 0;
        std::uint32_t hint = 0; ///< An index at or near the start of the search.
    };

    KeyGroups(std::vector<Relation> equalities, const BitVector& candidates, Anchors anchors,
              Direction direction, const Sequences& sequences, Context& context);

    const std::vector<Entry>& entries() const { return entries_; }
    bool isKeyed() const { return !equalities_.empty(); }

    /// Under the context's bindings, for a search in the trace of `event`.
    Lookup lookUp(EventIndex event, Context& context, std::string& key) const;
    /// The index at which a search a few anchors from now will start, for prefetching.
    std::size_t comingHint(const Context& context) const;

    /// The group of the candidates whose key raises an exception, if there are any in the log.
    std::optional<Group> raisingGroup(std::size_t trace) const;

    /// The index of the first entry that is not below `entry`.
    std::size_t lowerBound(Entry entry, std::size_t hint) const;

private:
    enum class Side { Candidate, Anchor };

    Lookup computeKey(Side side, std::size_t trace, Context& context, std::string& key) const;
    void hashCodes(const Column* column, std::size_t candidateCount);
    std::vector<Entry> sortedEntries(Side side, const BitVector& events, Context& context);
    void lookUpAhead(Anchors anchors, Context& context);

    std::vector<Relation> equalities_;
    Direction direction_;
    const Sequences* sequences_;
    std::map<const Column*, std::vector<std::int64_t>> hashOfCode_;
    std::vector<Entry> entries_;
    bool anyRaises_ = false;

    // Where anchors are many, they are all looked up in one pass.
    std::size_t anchorVariable_ = 0;
    std::vector<Lookup> lookupOfAnchor_;
};

} // namespace dltl::core
