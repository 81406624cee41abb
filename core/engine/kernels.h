// The temporal operators on whole logs, 64 events at a time.
#pragma once

#include "engine/sequences.h"

namespace dltl::core {

enum class Direction : std::uint8_t { Future, Past };

constexpr Direction opposite(Direction direction) {
    return direction == Direction::Future ? Direction::Past : Direction::Future;
}

/// The operators that look in one direction. The comments speak of the future.
class Kernels {
public:
    Kernels(const EventLog& log, Direction direction);
    Kernels(const Sequences& sequences, Direction direction)
        : direction_(direction),
          ends_(direction == Direction::Future ? sequences.lasts() : sequences.firsts()) {}

    /// `Xk f`
    BitVector step(const BitVector& f, std::size_t k) const;
    /// `Fk f`
    BitVector run(const BitVector& f, std::size_t k) const;
    /// `f U g`, or `f W g` if weak.
    BitVector until(const BitVector& f, BitVector g, bool isWeak = false) const;
    /// `F g`
    BitVector eventually(BitVector g) const;
    /// Where `g` holds at one of the next k events, this one included.
    BitVector within(const BitVector& g, std::size_t k) const;

private:
    /// These two look past the ends of traces.
    BitVector shifted(const BitVector& bits, std::size_t k) const;
    BitVector allOfNext(BitVector bits, std::size_t k) const;

    Direction direction_;
    const BitVector& ends_; ///< The event of each trace that has no next one.
};

} // namespace dltl::core
