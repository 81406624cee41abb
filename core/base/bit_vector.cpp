#include "base/bit_vector.h"

#include <functional>

namespace dltl::core {
namespace {

using Word = BitVector::Word;

template <typename Combine>
void combineWords(std::vector<Word>& into, const std::vector<Word>& other, Combine combine) {
    std::transform(into.begin(), into.end(), other.begin(), into.begin(), combine);
}

} // namespace

BitVector::BitVector(std::size_t size, bool value)
    : words_((size + wordBits - 1) / wordBits, value ? ~Word{0} : 0), size_(size) {
    clearTail();
}

void BitVector::assign(std::size_t begin, std::size_t end, bool value) {
    for (std::size_t w = begin / wordBits; w * wordBits < end; ++w) {
        const Word mask = maskOfWord(w, begin, end);
        words_[w] = value ? words_[w] | mask : words_[w] & ~mask;
    }
}

void BitVector::clearTail() {
    if (!words_.empty())
        words_.back() &= maskOfWord(words_.size() - 1, 0, size_);
}

bool BitVector::any() const {
    return std::ranges::any_of(words_, [](Word word) { return word != 0; });
}

bool BitVector::isSubsetOf(const BitVector& other) const {
    return std::equal(words_.begin(), words_.end(), other.words_.begin(),
                      [](Word mine, Word theirs) { return (mine & ~theirs) == 0; });
}

/// Unlike `bitCount`, this sum vectorises.
std::size_t BitVector::count() const {
    std::size_t total = 0;
    for (Word word : words_) {
        word -= word >> 1 & 0x5555555555555555;
        word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
        word = (word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F;
        word += word >> 8;
        word += word >> 16;
        total += (word + (word >> 32)) & 0x7F;
    }
    return total;
}

std::size_t BitVector::count(std::size_t begin, std::size_t end) const {
    std::size_t total = 0;
    for (std::size_t w = begin / wordBits; w * wordBits < end; ++w)
        if (words_[w] != 0)
            total += bitCount(words_[w] & maskOfWord(w, begin, end));
    return total;
}

BitVector& BitVector::flip() {
    for (Word& word : words_)
        word = ~word;
    clearTail();
    return *this;
}

BitVector& BitVector::operator&=(const BitVector& other) {
    combineWords(words_, other.words_, std::bit_and{});
    return *this;
}

BitVector& BitVector::operator|=(const BitVector& other) {
    combineWords(words_, other.words_, std::bit_or{});
    return *this;
}

BitVector& BitVector::operator^=(const BitVector& other) {
    combineWords(words_, other.words_, std::bit_xor{});
    return *this;
}

BitVector& BitVector::operator-=(const BitVector& other) {
    combineWords(words_, other.words_, [](Word mine, Word theirs) { return mine & ~theirs; });
    return *this;
}

} // namespace dltl::core
