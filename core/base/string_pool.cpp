#include "base/string_pool.h"

namespace dltl::core {

std::vector<StringPool::Code> StringPool::merge(const StringPool& other) {
    // Finding a string reads its slot, its entry and its text, each of which may miss the cache.
    constexpr std::size_t lookAhead = 6;
    const bool isLarge = size() > 20'000;
    const auto likelyEntry = [&](std::size_t i) -> const Entry* {
        const Code code = i < other.size()
                              ? index_.find(other.entries_[i].hash, [](Code) { return true; })
                              : HashIndex::absent;
        return code == HashIndex::absent ? nullptr : &entries_[code];
    };
    std::vector<Code> codes(other.size());
    for (std::size_t i = 0; i < codes.size(); ++i) {
        if (i + 3 * lookAhead < codes.size())
            index_.prefetch(other.entries_[i + 3 * lookAhead].hash);
        if (isLarge) {
            __builtin_prefetch(likelyEntry(i + 2 * lookAhead));
            if (const Entry* entry = likelyEntry(i + lookAhead))
                __builtin_prefetch(entry->data);
        }
        codes[i] = intern(other[i], other.entries_[i].hash);
    }
    return codes;
}

StringPool::Code StringPool::store(std::string_view text, std::uint32_t hash) {
    entries_.push_back(
        {copyInto(*storage_, text).data(), static_cast<std::uint32_t>(text.size()), hash});
    return static_cast<Code>(entries_.size() - 1);
}

} // namespace dltl::core
