// What the users of a state space share.
#pragma once

#include <dltl/state_space.h>

#include <cstdint>
#include <cstring>

namespace dltl::core {

/// The atoms of each event, as in a step.
using Run = std::vector<std::vector<std::size_t>>;

/// For a space whose states are just numbered.
inline std::string numberedState(std::uint32_t number) {
    return {reinterpret_cast<const char*>(&number), sizeof number};
}

inline std::uint32_t numberOfState(std::string_view state) {
    std::uint32_t number = 0;
    std::memcpy(&number, state.data(), sizeof number);
    return number;
}

/// The next step. Throws a Failure if it breaks the interface's rules, as a user's own model might.
bool takeStep(StateSpace::Successors& successors, StateSpace::Step& step, std::size_t atomCount);

} // namespace dltl::core
