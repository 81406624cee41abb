// An open-addressing hash table from keys to their numbers. Its owner keeps the keys.
#pragma once

#include "base/allocator.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace dltl::core {

class HashIndex {
public:
    using Number = std::uint32_t;
    static constexpr Number absent = ~Number{0};

    /// Starts to fetch the memory that looking for this hash will read.
    void prefetch(std::uint32_t hash) const {
        __builtin_prefetch(&slots_[hash & (slots_.size() - 1)]);
    }

    /// Mostly the number of the key with this hash, if there is one; else any, or 0. It has no
    /// branch to mispredict.
    Number guess(std::uint32_t hash) const {
        Number number = 0;
        for (std::size_t step = 0; step < 3; ++step) {
            const Slot slot = slots_[(hash + step) & (slots_.size() - 1)];
            number = std::max(number, (slot.number + 1) & -Number{slot.hash == hash});
        }
        return std::max(number, Number{1}) - 1;
    }

    /// The number with this hash for which `isKey` holds, or `absent`.
    template <typename IsKey>
    Number find(std::uint32_t hash, const IsKey& isKey) const {
        return slots_[slotOf(hash, isKey)].number;
    }

    /// Like `find`, but if there is none it calls `store`, which keeps the key and numbers it.
    template <typename IsKey, typename Store>
    Number findOrAdd(std::uint32_t hash, const IsKey& isKey, const Store& store) {
        Slot& slot = slots_[slotOf(hash, isKey)];
        if (slot.number != absent) [[likely]]
            return slot.number;
        const Number number = store();
        slot = {hash, number};
        if ((slots_.size() < mostSparseSlots ? 4 : 2) * ++count_ > slots_.size())
            grow();
        return number;
    }

private:
    /// Smaller tables are kept a quarter full: in the cache, collisions cost more than space.
    static constexpr std::size_t mostSparseSlots = 65'536;

    struct Slot {
        std::uint32_t hash = 0;
        Number number = absent;
    };

    /// The slot that holds the key, or the empty one where it belongs.
    template <typename IsKey>
    std::size_t slotOf(std::uint32_t hash, const IsKey& isKey) const {
        const std::size_t mask = slots_.size() - 1;
        for (std::size_t at = hash & mask;; at = (at + 1) & mask)
            if (const Slot& slot = slots_[at];
                slot.number == absent || (slot.hash == hash && isKey(slot.number)))
                return at;
    }

    [[gnu::noinline]] void grow() {
        std::vector<Slot> old;
        reserveLarge(old, 2 * slots_.size());
        old.resize(2 * slots_.size());
        old.swap(slots_);
        std::size_t used = 0;
        for (const Slot slot : old) { // Without a branch, which would often be mispredicted.
            old[used] = slot;
            used += slot.number != absent ? 1 : 0;
        }
        for (const Slot slot : std::span(old).first(used))
            slots_[slotOf(slot.hash, [](Number) { return false; })] = slot;
    }

    std::vector<Slot> slots_ = std::vector<Slot>(64); ///< A power of two, at most half full.
    std::size_t count_ = 0;
};

} // namespace dltl::core
