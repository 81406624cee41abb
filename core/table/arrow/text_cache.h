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

    /// To be called before each stretch of rows. `texts` must always be the same pool.
    void fit(const StringPool& texts) {
        const std::size_t wanted =
            std::bit_ceil(8 * std::clamp<std::size_t>(texts.size(), 64, mostTexts));
        if (wanted > slots_.size()) {
            slots_.assign(wanted, {});
            shift_ = std::countl_zero(std::uint64_t{wanted - 1});
        }
    }

    /// `room` is how many bytes may be read from the text's start.
    StringPool::Code codeOf(std::string_view text, std::size_t room, StringPool& texts) {
        if (text.size() > sizeof(Words) || room < sizeof(Words))
            return intern(text, texts);
        // Masking what follows the text needs no branch on its length.
        const Words bytes = wordsAt(text.data());
        const Words mask = wordsAt(masks.data() + sizeof(Words) - text.size());
        const std::uint64_t low = bytes[0] & mask[0];
        const std::uint64_t high = bytes[1] & mask[1];
        const auto size = static_cast<std::uint32_t>(text.size());
        Slot& slot = slots_[(low ^ high * 0xD6E8FEB86659FD93) * 0x9E3779B97F4A7C15 >> shift_];
        if (((slot.low ^ low) | (slot.high ^ high) | (slot.size ^ size)) != 0) [[unlikely]]
            slot = {low, high, size, intern(text, texts)};
        return slot.code;
    }

private:
    using Words = std::array<std::uint64_t, 2>;
    static constexpr auto masks =
        std::bit_cast<std::array<char, 2 * sizeof(Words)>>(std::array{~0ULL, ~0ULL, 0ULL, 0ULL});

    /// A new one holds the empty text, whose code is 0 in every column.
    struct Slot {
        std::uint64_t low = 0;
        std::uint64_t high = 0;
        std::uint32_t size = 0;
        StringPool::Code code = 0;
    };

    static Words wordsAt(const char* bytes) {
        Words words;
        std::memcpy(words.data(), bytes, sizeof words);
        return words;
    }

    [[gnu::noinline]] static StringPool::Code intern(std::string_view text, StringPool& texts) {
        return texts.intern(text);
    }

    std::vector<Slot> slots_;
    int shift_ = 0;
};

} // namespace dltl::core
