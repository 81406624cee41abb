// The states that a search has met, each with a tag, numbered in the order of meeting.
#pragma once

#include "base/arena.h"
#include "base/hash_index.h"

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
        index_.prefetch(static_cast<std::uint32_t>(mixed));
        return static_cast<std::uint32_t>(mixed);
    }

    /// Returns the state's number, which is the old size if it is new.
    Index insert(std::string_view state, std::uint32_t tag, std::uint32_t prepared) {
        const auto isKey = [&](Index it) { return tagOf(it) == tag && stateOf(it) == state; };
        return index_.findOrAdd(prepared, isKey, [&] {
            entries_.push_back(
                {copyInto(storage_, state).data(), static_cast<std::uint32_t>(state.size()), tag});
            bytes_ += state.size();
            return static_cast<Index>(size() - 1);
        });
    }

    std::size_t size() const { return entries_.size(); }
    std::size_t bytes() const { return bytes_; }
    /// The view stays valid as the table grows.
    std::string_view stateOf(Index index) const {
        return {entries_[index].data, entries_[index].size};
    }
    std::uint32_t tagOf(Index index) const { return entries_[index].tag; }

private:
    struct Entry {
        const char* data;
        std::uint32_t size;
        std::uint32_t tag;
    };

    Arena storage_;
    std::vector<Entry> entries_;
    HashIndex index_;
    std::size_t bytes_ = 0;
};

} // namespace dltl::core
