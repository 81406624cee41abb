#include "engine/wavelet_matrix.h"

#include "base/bit_vector.h"

#include <algorithm>
#include <bit>

namespace dltl::core {

WaveletMatrix::WaveletMatrix(std::vector<std::uint32_t> numbers, const Job& job)
    : levels_(numbers.empty() ? 0 : std::bit_width(std::ranges::max(numbers))) {
    std::vector<std::uint32_t> ones(numbers.size());
    for (std::size_t bit = levels_.size(); bit-- > 0;) {
        job.throwIfCancelled();
        Level& level = levels_[bit];
        level.blocks.resize(numbers.size() / 64 + 1);
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            const std::uint32_t number = numbers[i];
            const std::uint64_t isOne = number >> bit & 1;
            level.blocks[i / 64].bits |= isOne << i % 64;
            ones[i - level.zeros] = numbers[level.zeros] = number;
            level.zeros += 1 - isOne;
        }
        std::copy_n(ones.data(), numbers.size() - level.zeros, numbers.data() + level.zeros);
        for (std::size_t i = 1; i < level.blocks.size(); ++i)
            level.blocks[i].onesBefore =
                level.blocks[i - 1].onesBefore +
                static_cast<std::uint32_t>(bitCount(level.blocks[i - 1].bits));
    }
}

std::size_t WaveletMatrix::Level::placeBelow(std::size_t place, bool bit) const {
    const Block& block = blocks[place / 64];
    const std::size_t ones =
        block.onesBefore + bitCount(block.bits & ((std::uint64_t{1} << place % 64) - 1));
    return bit ? zeros + ones : place - ones;
}

std::optional<std::uint32_t> WaveletMatrix::leastFrom(std::uint32_t number, std::size_t begin,
                                                      std::size_t end) const {
    struct Branch {
        std::size_t bits;    ///< Still to be chosen.
        std::uint64_t start; ///< The bits that have been.
        std::size_t begin;
        std::size_t end;

        bool empty() const { return begin >= end; }
    };
    const auto below = [&](const Branch& at, bool bit) {
        const Level& level = levels_[at.bits - 1];
        return Branch{at.bits - 1, 2 * at.start + (bit ? 1 : 0), level.placeBelow(at.begin, bit),
                      level.placeBelow(at.end, bit)};
    };
    if (std::uint64_t{number} >> levels_.size() != 0)
        return std::nullopt;
    // Follows the number's own bits, and notes the last branch of greater numbers on the way.
    Branch at{levels_.size(), 0, begin, end};
    Branch greater{};
    while (at.bits > 0 && !at.empty()) {
        const bool bit = (number >> (at.bits - 1) & 1) != 0;
        if (const Branch other = bit ? Branch() : below(at, true); !other.empty())
            greater = other;
        at = below(at, bit);
    }
    at = at.empty() ? greater : at;
    if (at.empty())
        return std::nullopt;
    while (at.bits > 0)
        at = below(at, below(at, false).empty());
    return static_cast<std::uint32_t>(at.start);
}

} // namespace dltl::core
