#include "base/string_pool.h"

namespace dltl::core {

StringPool::StringPool() : storage_(std::make_shared<Arena>()), slots_(64) {}

std::vector<StringPool::Code> StringPool::merge(const StringPool& other) {
    constexpr std::size_t lookAhead = 8;
    std::vector<Code> codes(other.size());
    for (std::size_t i = 0; i < codes.size(); ++i) {
        if (i + lookAhead < codes.size())
            __builtin_prefetch(&slots_[other.entries_[i + lookAhead].hash & (slots_.size() - 1)]);
        codes[i] = intern(other[i], other.entries_[i].hash);
    }
    return codes;
}

StringPool::Code StringPool::store(std::string_view text, std::uint32_t hash) {
    entries_.push_back(
        {copyInto(*storage_, text).data(), static_cast<std::uint32_t>(text.size()), hash});
    return static_cast<Code>(entries_.size() - 1);
}

StringPool::Code StringPool::add(std::string_view text, std::uint32_t hash, std::size_t slot) {
    const Code code = store(text, hash);
    slots_[slot] = {hash, code};
    if (2 * entries_.size() > slots_.size())
        grow();
    return code;
}

void StringPool::grow() {
    std::vector<Slot> slots(2 * slots_.size());
    const std::size_t mask = slots.size() - 1;
    for (const Slot& slot : slots_) {
        if (slot.code == vacant)
            continue;
        std::size_t at = slot.hash & mask;
        while (slots[at].code != vacant)
            at = (at + 1) & mask;
        slots[at] = slot;
    }
    slots_ = std::move(slots);
}

} // namespace dltl::core
