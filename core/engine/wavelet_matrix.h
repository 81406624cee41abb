// A list of numbers that answers, in one step for each of their bits: which is the least number,
// from a given one on, in this stretch of the list?
#pragma once

#include "base/job.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace dltl::core {

class WaveletMatrix {
public:
    WaveletMatrix(std::vector<std::uint32_t> numbers, const Job& job);

    std::optional<std::uint32_t> leastFrom(std::uint32_t number, std::size_t begin,
                                           std::size_t end) const;

private:
    struct Block {
        std::uint64_t bits = 0;
        std::uint32_t onesBefore = 0;
    };

    /// One bit of each number. The next level lists those with a 0 here before those with a 1.
    struct Level {
        std::vector<Block> blocks;
        std::size_t zeros = 0;

        std::size_t placeBelow(std::size_t place, bool bit) const;
    };

    std::vector<Level> levels_; ///< By bit.
};

} // namespace dltl::core
