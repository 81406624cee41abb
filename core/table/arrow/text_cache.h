// The codes of a column's short texts, found in a third of the steps that its dictionary takes.
#pragma once

#include "base/string_pool.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace dltl::core {

class TextCache {
public:
    /// A column with more is no faster for the cache.
    static constexpr std::size_t mostTexts = 8'192;

    /// `room` is how many bytes may be read from the text's start. `texts` must always be the same
    /// pool.
    StringPool::Code codeOf(std::string_view text, std::size_t room, StringPool& texts) {
        if (text.size() > sizeof(Words) || room < sizeof(Words))
            return intern(text, texts);
        // Masking what follows the text needs no branch on its length.
        const Words bytes = wordsAt(text.data());
        const Words mask = wordsAt(masks.data() + sizeof(Words) - text.size());
        const Key key{bytes[0] & mask[0], bytes[1] & mask[1], text.size()};
        const StringPool::Code code = slotOf(key);
        if (const Key& known = keys_[code]; ((known.low ^ key.low) | (known.high ^ key.high) |
                                             (known.size ^ key.size)) != 0) [[unlikely]]
            return learn(text, key.low, key.high, texts);
        return code;
    }

private:
    using Words = std::array<std::uint64_t, 2>;
    static constexpr auto masks =
        std::bit_cast<std::array<char, 2 * sizeof(Words)>>(std::array{~0ULL, ~0ULL, 0ULL, 0ULL});

    /// A new one is that of the empty text, whose code is 0 in every column.
    struct Key {
        std::uint64_t low = 0;
        std::uint64_t high = 0;
        std::size_t size = 0;
    };

    /// Texts that share a slot keep pushing each other out, so nearly all slots stay empty.
    static constexpr std::size_t slotsPerText = 32;

    std::uint16_t& slotOf(const Key& key) {
        return slots_[(key.low ^ key.high * 0xD6E8FEB86659FD93) * 0x9E3779B97F4A7C15 >> shift_];
    }

    static Words wordsAt(const char* bytes) {
        Words words;
        std::memcpy(words.data(), bytes, sizeof words);
        return words;
    }

    [[gnu::noinline]] static StringPool::Code intern(std::string_view text, StringPool& texts) {
        return texts.intern(text);
    }

    [[gnu::noinline]] StringPool::Code learn(std::string_view text, std::uint64_t low,
                                             std::uint64_t high, StringPool& texts) {
        const StringPool::Code code = texts.intern(text);
        if (code >= mostTexts)
            return code;
        if (code >= keys_.size()) {
            keys_.resize(std::bit_ceil(code + 1));
            slots_.assign(slotsPerText * keys_.size(), 0);
            shift_ = std::countl_zero(std::uint64_t{slots_.size() - 1});
        }
        slotOf(keys_[code] = {low, high, text.size()}) = static_cast<std::uint16_t>(code);
        return code;
    }

    std::vector<Key> keys_ = std::vector<Key>(1); ///< By code.
    std::vector<std::uint16_t> slots_ = {0, 0};   ///< Codes, by the hash of their keys.
    std::int64_t shift_ = 63;
};

} // namespace dltl::core
