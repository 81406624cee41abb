// A string view with its hash. Most texts of a log fit in two words, which it also holds, so
// comparing them does not read the text again.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace dltl::core {

class HashedText {
public:
    HashedText() = default;

    explicit HashedText(std::string_view text)
        : data_(text.data()), size_(static_cast<std::uint32_t>(text.size())) {
        constexpr std::uint64_t multiplier = 0x9E3779B97F4A7C15;
        std::uint64_t hash = text.size();
        for (; text.size() > mostInlineBytes; text.remove_prefix(sizeof hash)) {
            hash = (hash ^ load<std::uint64_t>(text.data())) * multiplier;
            hash ^= hash >> 32;
        }
        loadWords(text.data(), text.size());
        hash += first_ * multiplier ^ std::rotl(second_ * 0xD6E8FEB86659FD93, 29);
        hash_ = static_cast<std::uint32_t>((hash ^ hash >> 32) * multiplier >> 32);
    }

    std::string_view text() const { return {data_, size_}; }
    std::uint32_t hash() const { return hash_; }
    /// For a copy of the same text, which need not be hashed again.
    HashedText pointingTo(const char* copy) const {
        HashedText moved = *this;
        moved.data_ = copy;
        return moved;
    }

    bool operator==(const HashedText& other) const {
        return ((first_ ^ other.first_) | (second_ ^ other.second_) | (size_ ^ other.size_)) == 0 &&
               (size_ <= mostInlineBytes || text() == other.text());
    }

private:
    static constexpr std::size_t mostInlineBytes = 16;

    template <typename Word>
    static std::uint64_t load(const char* bytes) {
        Word word;
        std::memcpy(&word, bytes, sizeof word);
        return word;
    }

    /// Overlapping loads cover all the bytes. A branch on the length would be mispredicted.
    void loadWords(const char* bytes, std::size_t size) {
        if (size >= 4) {
            const std::size_t step = size / 8 * 4;
            const char* const last = bytes + size - 4;
            first_ = load<std::uint32_t>(bytes) << 32 | load<std::uint32_t>(bytes + step);
            second_ = load<std::uint32_t>(last) << 32 | load<std::uint32_t>(last - step);
        } else if (size > 0) {
            first_ = load<std::uint8_t>(bytes) << 16 | load<std::uint8_t>(bytes + size / 2) << 8 |
                     load<std::uint8_t>(bytes + size - 1);
        }
    }

    std::uint64_t first_ = 0;
    std::uint64_t second_ = 0;
    const char* data_ = nullptr;
    std::uint32_t size_ = 0;
    std::uint32_t hash_ = 0;
};

} // namespace dltl::core
