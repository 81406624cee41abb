// Distinct strings, numbered in order of first appearance. Loading spends most of its time here.
#pragma once

#include "base/arena.h"
#include "base/hash_index.h"

#include <cstdint>
#include <cstring>
#include <optional>
#include <vector>

namespace dltl::core {

class StringPool {
public:
    using Code = std::uint32_t;

    Code intern(std::string_view text) { return intern(text, hashOf(text)); }

    /// Gives the text a new code without looking for it, which is quicker where few repeat. `find`
    /// will not see it; a pool that merges this one will.
    Code append(std::string_view text) { return store(text, hashOf(text)); }

    /// Interns each string of `other`, and returns their codes here.
    std::vector<Code> merge(const StringPool& other);

    std::optional<Code> find(std::string_view text) const {
        const Code code = index_.find(hashOf(text), [&](Code it) { return (*this)[it] == text; });
        return code == HashIndex::absent ? std::nullopt : std::optional(code);
    }

    std::size_t size() const { return entries_.size(); }
    std::string_view operator[](std::size_t code) const { return entries_[code].text(); }

    /// Owns the characters, for those who keep the strings longer than the pool.
    const std::shared_ptr<Arena>& storage() const { return storage_; }

    static std::uint32_t hashOf(std::string_view text) {
        constexpr std::uint64_t multiplier = 0x9E3779B97F4A7C15;
        std::uint64_t hash = text.size();
        const auto mix = [&](std::uint64_t word) {
            hash = (hash ^ word) * multiplier;
            hash ^= hash >> 32;
        };
        std::uint64_t word = 0;
        if (text.size() >= sizeof(std::uint32_t) && text.size() < sizeof word) {
            std::uint32_t first = 0;
            std::uint32_t last = 0;
            std::memcpy(&first, text.data(), sizeof first);
            std::memcpy(&last, text.data() + text.size() - sizeof last, sizeof last);
            word = std::uint64_t{last} << 32 | first;
        } else if (text.size() < sizeof word) {
            for (const char c : text)
                word = word << 8 | static_cast<unsigned char>(c);
            word <<= 8;
        } else {
            for (std::size_t at = 0; at + sizeof word < text.size(); at += sizeof word) {
                std::memcpy(&word, text.data() + at, sizeof word);
                mix(word);
            }
            std::memcpy(&word, text.data() + text.size() - sizeof word, sizeof word);
        }
        mix(word);
        return static_cast<std::uint32_t>(hash * multiplier >> 32);
    }

private:
    struct Entry {
        const char* data;
        std::uint32_t size;
        std::uint32_t hash;

        std::string_view text() const { return {data, size}; }
    };

    /// Most strings are so short that calling memcmp would take longer than comparing them.
    static bool areEqual(std::string_view a, std::string_view b) {
        const std::size_t size = a.size();
        const auto endsMatch = [&](auto width) {
            return std::memcmp(a.data(), b.data(), width) == 0 &&
                   std::memcmp(a.data() + size - width, b.data() + size - width, width) == 0;
        };
        if (size != b.size() || size < 4 || size > 16)
            return a == b;
        return size < 8 ? endsMatch(std::integral_constant<std::size_t, 4>())
                        : endsMatch(std::integral_constant<std::size_t, 8>());
    }

    Code intern(std::string_view text, std::uint32_t hash) {
        return index_.findOrAdd(
            hash, [&](Code it) { return areEqual((*this)[it], text); },
            [&] { return store(text, hash); });
    }

    Code store(std::string_view text, std::uint32_t hash);

    std::shared_ptr<Arena> storage_ = std::make_shared<Arena>();
    std::vector<Entry> entries_;
    HashIndex index_;
};

} // namespace dltl::core
