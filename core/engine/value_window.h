// Candidates in the order of a value that comparisons bound from both sides, as a tolerance does.
// Minima and maxima in search order rule out nothing there, unless the values are sorted anyway.
#pragma once

#include "engine/spread.h"
#include "engine/wavelet_matrix.h"

#include <functional>
#include <span>

namespace dltl::core {

class ValueWindow {
public:
    /// Whether candidates within these spreads, one for each part, may meet the comparisons.
    using Admits = std::function<bool(const Spread* parts)>;

    /// `spreads` has `partCount` for each candidate, in search order. The first is the value.
    ValueWindow(std::span<const Spread> spreads, std::size_t partCount, const Job& job);

    /// For one anchor: a stretch of the candidates by value, and whether those that have no number
    /// count too.
    struct Aim {
        std::size_t begin = 0;
        std::size_t end = 0;
        bool takesOthers = false;
    };
    Aim aim(const Admits& admits) const;
    /// The first candidate from `from` on that is aimed at, or else their count.
    std::size_t next(const Aim& aim, std::size_t from) const;

private:
    std::size_t count_;
    std::size_t partCount_;
    std::size_t numberCount_ = 0;
    // For each block of the candidates by value: the spreads up to its end, and from its start on.
    std::vector<Spread> upTo_;
    std::vector<Spread> from_;
    std::optional<WaveletMatrix> byValue_;
    std::vector<std::uint32_t> others_;
    std::vector<Spread> ofOthers_;
};

} // namespace dltl::core
