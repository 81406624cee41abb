#include "base/string_pool.h"

namespace dltl::core {

std::vector<StringPool::Code> StringPool::merge(const StringPool& other) {
    constexpr std::size_t lookAhead = 8;
    std::vector<Code> codes(other.size());
    for (std::size_t i = 0; i < codes.size(); ++i) {
        if (i + lookAhead < codes.size())
            index_.prefetch(other.entries_[i + lookAhead].hash);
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
