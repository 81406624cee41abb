// One bit per event, 64 to a word.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace dltl::core {

/// The bits past `size()` in the last word are always zero.
class BitVector {
public:
    using Word = std::uint64_t;
    static constexpr std::size_t wordBits = 64;
    static constexpr std::size_t npos = static_cast<std::size_t>(-1);

    BitVector() = default;
    explicit BitVector(std::size_t size, bool value = false);

    std::size_t size() const { return size_; }
    bool operator[](std::size_t i) const {
        return ((words_[i / wordBits] >> (i % wordBits)) & 1) != 0;
    }
    void set(std::size_t i) { words_[i / wordBits] |= Word{1} << (i % wordBits); }
    void assign(std::size_t begin, std::size_t end, bool value);

    std::span<const Word> words() const { return words_; }
    /// Whoever may set bits past the end through this calls `clearTail` afterwards.
    std::span<Word> words() { return words_; }
    void clearTail();

    bool any() const;
    bool isSubsetOf(const BitVector& other) const;
    std::size_t count() const;
    std::size_t count(std::size_t begin, std::size_t end) const;

    /// The first set bit in [begin, end), or `npos`.
    std::size_t findFirst(std::size_t begin, std::size_t end) const {
        while (begin < end) {
            if (const Word rest = words_[begin / wordBits] >> (begin % wordBits); rest != 0) {
                begin += std::countr_zero(rest);
                return begin < end ? begin : npos;
            }
            begin = (begin | (wordBits - 1)) + 1;
        }
        return npos;
    }

    /// The last set bit in [begin, end), or `npos`.
    std::size_t findLast(std::size_t begin, std::size_t end) const {
        while (begin < end) {
            const std::size_t last = end - 1;
            if (const Word rest = words_[last / wordBits] << (~last % wordBits); rest != 0) {
                const std::size_t found = last - std::countl_zero(rest);
                return found >= begin ? found : npos;
            }
            end = last & ~(wordBits - 1);
        }
        return npos;
    }

    /// Calls `visit` with each set bit in [begin, end), in order.
    template <typename Visit>
    void forEachSet(std::size_t begin, std::size_t end, Visit&& visit) const {
        for (std::size_t w = begin / wordBits; w * wordBits < end; ++w)
            for (Word rest = words_[w] == 0 ? 0 : words_[w] & maskOfWord(w, begin, end); rest != 0;
                 rest &= rest - 1)
                visit(w * wordBits + std::countr_zero(rest));
    }

    BitVector& flip();
    BitVector& operator&=(const BitVector& other);
    BitVector& operator|=(const BitVector& other);
    BitVector& operator^=(const BitVector& other);
    BitVector& operator-=(const BitVector& other); ///< Clears the bits that `other` has.

    bool operator==(const BitVector&) const = default;

private:
    /// The bits of word `w` that lie in [begin, end).
    static Word maskOfWord(std::size_t w, std::size_t begin, std::size_t end) {
        const Word all = ~Word{0};
        return (w == begin / wordBits ? all << (begin % wordBits) : all) &
               (w == end / wordBits ? ~(all << (end % wordBits)) : all);
    }

    std::vector<Word> words_;
    std::size_t size_ = 0;
};

/// `std::popcount` is a call unless the build may assume the instruction.
constexpr std::size_t bitCount(BitVector::Word word) {
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    return ((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56;
}

inline BitVector operator~(BitVector bits) {
    bits.flip();
    return bits;
}

inline BitVector operator&(BitVector a, const BitVector& b) {
    a &= b;
    return a;
}

inline BitVector operator|(BitVector a, const BitVector& b) {
    a |= b;
    return a;
}

inline BitVector operator-(BitVector a, const BitVector& b) {
    a -= b;
    return a;
}

} // namespace dltl::core
