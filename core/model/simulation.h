// Random runs of a state space. A seed gives the same runs on any platform.
#pragma once

#include "model/state_space.h"

#include <random>

namespace dltl::core {

/// The standard fixes what its engines give, but not what its distributions make of that.
class Dice {
public:
    /// Each `stream` has numbers of its own.
    Dice(std::uint64_t seed, std::string_view stream);

    /// Both ends included.
    std::uint64_t between(std::uint64_t lowest, std::uint64_t highest);
    /// From 0, up to but not including 1.
    double fraction();
    /// One of some items.
    template <typename Items>
    auto pick(const Items& items) {
        return items[between(0, items.size() - 1)];
    }

private:
    std::mt19937_64 engine_;
};

/// From the initial state, until a state has no successor or the run has `mostSteps` states.
std::vector<StateSpace::State> simulate(const StateSpace& space, std::size_t mostSteps, Dice& dice);

} // namespace dltl::core
