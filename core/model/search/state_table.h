// The states that a search has met, each with a tag, numbered in the order of meeting.
#pragma once

#include "base/arena.h"

#include <cstdint>
#include <vector>

namespace dltl::core {

class StateTable {
public:
    using Index = std::uint32_t;

    /// Mixes a model's hash, which may be weak, with the tag. It also starts to fetch the memory
    /// that `insert` will read, which is most of a search's time.
    std::uint32_t prepare(std::size_t hash, std::uint32_t tag) const {
        constexpr std::uint64_t multiplier = 0x9E3779B97F4A7C15;
        std::uint64_t mixed = (hash ^ (tag * multiplier)) * multiplier;
        mixed = (mixed ^ (mixed >> 32)) * multiplier >> 32;
        __builtin_prefetch(&slots_[mixed & (slots_.size() - 1)]);
        return static_cast<std::uint32_t>(mixed);
    }

    /// Its number, which is the old size if it is new.
    Index insert(std::string_view state, std::uint32_t tag, std::uint32_t prepared) {
        const std::size_t mask = slots_.size() - 1;
        std::size_t at = prepared & mask;
        for (; slots_[at].index != vacant; at = (at + 1) & mask)
            if (const Index index = slots_[at].index;
                slots_[at].hash == prepared && tagOf(index) == tag && stateOf(index) == state)
                return index;
        const auto index = static_cast<Index>(size());
        slots_[at] = {prepared, index};
        entries_.push_back(
            {copyInto(storage_, state).data(), static_cast<std::uint32_t>(state.size()), tag});
        bytes_ += state.size();
        if (2 * size() > slots_.size())
            grow();
        return index;
    }

    std::size_t size() const { return entries_.size(); }
    std::size_t bytes() const { return bytes_; }
    /// It stays valid as the table grows.
    std::string_view stateOf(Index index) const {
        return {entries_[index].data, entries_[index].size};
    }
    std::uint32_t tagOf(Index index) const { return entries_[index].tag; }

private:
    static constexpr Index vacant = ~Index{0};

    struct Slot {
        std::uint32_t hash = 0;
        Index index = vacant;
    };

    struct Entry {
        const char* data;
        std::uint32_t size;
        std::uint32_t tag;
    };

    void grow() {
        std::vector<Slot> larger(2 * slots_.size());
        const std::size_t mask = larger.size() - 1;
        for (const Slot slot : slots_) {
            if (slot.index == vacant)
                continue;
            std::size_t at = slot.hash & mask;
            while (larger[at].index != vacant)
                at = (at + 1) & mask;
            larger[at] = slot;
        }
        slots_ = std::move(larger);
    }

    Arena storage_;
    std::vector<Entry> entries_;
    std::vector<Slot> slots_ = std::vector<Slot>(64);
    std::size_t bytes_ = 0;
};

} // namespace dltl::core
