#include "base/string_pool.h"

#include "base/allocator.h"

namespace dltl::core {

std::vector<StringPool::Code> StringPool::merge(const StringPool& other) {
    // Finding a string reads its slot, its entry and its text, each of which may miss the cache. So
    // each step is taken for many strings before the next.
    constexpr std::size_t atOnce = 256;
    if (size() + other.size() > entries_.capacity())
        reserveLarge(entries_, 2 * (size() + other.size()));
    std::vector<Code> codes(other.size());
    for (std::size_t begin = 0; begin < codes.size(); begin += atOnce) {
        const std::size_t end = std::min(begin + atOnce, codes.size());
        for (std::size_t i = begin; i < end; ++i) {
            if (i + atOnce < codes.size())
                index_.prefetch(other.entries_[i + atOnce].hash);
            codes[i] = index_.find(other.entries_[i].hash, [](Code) { return true; });
            __builtin_prefetch(entries_.data() + (codes[i] == HashIndex::absent ? 0 : codes[i]));
        }
        for (std::size_t i = begin; i < end && size() > 0; ++i)
            __builtin_prefetch(entries_[codes[i] == HashIndex::absent ? 0 : codes[i]].data);
        for (std::size_t i = begin; i < end; ++i)
            if (codes[i] == HashIndex::absent || !areEqual((*this)[codes[i]], other[i]))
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
