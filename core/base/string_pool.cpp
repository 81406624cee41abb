#include "base/string_pool.h"

#include "base/allocator.h"

namespace dltl::core {

[[gnu::flatten]] void StringPool::internAll(std::span<const HashedText> texts, Code* codes) {
    if (size() + texts.size() > entries_.capacity())
        reserveLarge(entries_, 4 * (size() + texts.size()));
    if (constexpr std::size_t mostInCache = 8'192; size() <= mostInCache) {
        for (const HashedText& text : texts)
            *codes++ = internHashed(text);
        return;
    }
    // Finding a string reads its slot and then its entry, and either may miss the cache. So each
    // step is taken for many strings before the next.
    constexpr std::size_t atOnce = 64;
    for (const HashedText& text : texts.first(std::min(atOnce, texts.size())))
        index_.prefetch(text.hash());
    for (std::size_t begin = 0; begin < texts.size(); begin += atOnce) {
        const std::size_t end = std::min(begin + atOnce, texts.size());
        for (std::size_t i = begin; i < end; ++i) {
            index_.prefetch(texts[std::min(i + atOnce, texts.size() - 1)].hash());
            codes[i] = index_.guess(texts[i].hash());
            __builtin_prefetch(entries_.data() + codes[i]);
        }
        for (std::size_t i = begin; i < end; ++i)
            if (entries_[codes[i]] != texts[i])
                codes[i] = internHashed(texts[i]);
    }
}

std::vector<StringPool::Code> StringPool::merge(const StringPool& other) {
    std::vector<Code> codes(other.size());
    internAll(other.entries_, codes.data());
    return codes;
}

[[gnu::noinline]] StringPool::Code StringPool::store(HashedText text) {
    entries_.push_back(text.pointingTo(copyInto(*storage_, text.text()).data()));
    return static_cast<Code>(entries_.size() - 1);
}

} // namespace dltl::core
