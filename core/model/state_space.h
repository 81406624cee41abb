// A process model, as the states that its runs pass through.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace dltl::core {

class StateSpace {
public:
    /// What it stands for is the model's own affair.
    using State = std::uint64_t;

    struct Successor {
        State state = 0;
        double weight = 1; ///< Its chance, relative to the others. Above 0.
    };

    virtual ~StateSpace() = default;

    virtual State initial() const = 0;
    /// None where a run ends.
    virtual std::vector<Successor> successors(State state) const = 0;
    /// The activity of the event that entering the state makes.
    virtual std::string label(State state) const = 0;
};

} // namespace dltl::core
