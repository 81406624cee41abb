// A place/transition net. Its states are its markings, and a run may end in a final one.
#pragma once

#include "model/state_space.h"

#include <optional>

namespace dltl::core {

/// The tokens in each place.
using Marking = std::vector<std::uint64_t>;

struct NetTransition {
    struct Arc {
        std::size_t place = 0;
        std::uint64_t weight = 1;
    };

    std::string activity; ///< Empty if it is silent.
    // No list names a place twice.
    std::vector<Arc> inputs;
    std::vector<Arc> outputs;
    std::vector<Arc> inhibitors;     ///< Each place must hold fewer tokens than the weight.
    std::vector<std::size_t> resets; ///< Emptied before the outputs arrive.
    double weight = 1;
};

struct NetStructure {
    std::vector<std::string> places; ///< At least one.
    std::vector<NetTransition> transitions;
    Marking initial;
    std::vector<Marking> finals;
};

class PetriNet : public StateSpace {
public:
    explicit PetriNet(NetStructure net);

    std::vector<std::string> atoms() const override { return activities_; }
    std::string initial() const override;
    std::unique_ptr<Successors> successors(std::string_view state) const override;
    bool mayEnd(std::string_view state) const override;
    std::string describe(std::string_view state) const override;

private:
    class Firings;

    NetStructure net_;
    std::vector<std::string> activities_;
    std::vector<std::optional<std::size_t>> atomOfTransition_;
    /// For each place, the transitions whose first input it is; then those with no input.
    std::vector<std::vector<std::size_t>> candidates_;
    std::vector<std::string> finals_;
};

} // namespace dltl::core
