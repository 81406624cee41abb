#include "table/csv/field_ends.h"

#include "base/bit_vector.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace dltl::core {
namespace {

/// A bit for each of up to 64 bytes.
std::uint64_t endsAmong(std::string_view bytes, char separator) {
    std::uint64_t found = 0;
    std::size_t at = 0;
#ifdef __SSE2__
    // NOLINTBEGIN(portability-simd-intrinsics)
    for (; at + sizeof(__m128i) <= bytes.size(); at += sizeof(__m128i)) {
        const __m128i some = _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes.data() + at));
        const int mask =
            _mm_movemask_epi8(_mm_or_si128(_mm_cmpeq_epi8(some, _mm_set1_epi8(separator)),
                                           _mm_cmpeq_epi8(some, _mm_set1_epi8('\n'))));
        found |= static_cast<std::uint64_t>(mask) << at;
    }
    // NOLINTEND(portability-simd-intrinsics)
#endif
    constexpr std::uint64_t ones = 0x0101010101010101;
    const auto zeroBytes = [](std::uint64_t word) {
        return ~(((word & 0x7F * ones) + 0x7F * ones) | word) >> 7 & ones;
    };
    for (; std::endian::native == std::endian::little && at + 8 <= bytes.size(); at += 8) {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes.data() + at, sizeof word);
        const std::uint64_t flags = zeroBytes(word ^ ones * static_cast<unsigned char>(separator)) |
                                    zeroBytes(word ^ ones * '\n');
        found |= flags * 0x0102040810204080 >> 56 << at; // Gathers a bit from each byte.
    }
    for (; at < bytes.size(); ++at)
        found |= std::uint64_t{bytes[at] == separator || bytes[at] == '\n'} << at;
    return found;
}

} // namespace

[[gnu::flatten]] void FieldEnds::findMore() {
    std::string_view text = unread_;
    std::size_t count = 0;
    while (!text.empty() && count + bytesAtOnce <= ends_.size()) {
        std::uint64_t found = text.size() >= bytesAtOnce
                                  ? endsAmong({text.data(), bytesAtOnce}, separator_)
                                  : endsAmong(text, separator_);
        const std::uint64_t last = std::uint64_t{1} << (std::min(text.size(), bytesAtOnce) - 1);
        const std::size_t first = std::exchange(count, count + bitCount(found));
        // Eight at a time, even if there are fewer: what is written past the last is not counted.
        for (std::size_t i = first; i < count; i += 8) {
            for (std::size_t j = i; j < i + 8; ++j, found &= found - 1)
                ends_[j] = text.data() + std::countr_zero(found | last);
        }
        text.remove_prefix(std::min(text.size(), bytesAtOnce));
    }
    unread_ = text;
    count_ = static_cast<std::uint32_t>(count);
    next_ = 0;
}

} // namespace dltl::core
