// A process model, as the states and steps of its runs. It is asked for them only as they are
// needed, so there may be infinitely many. This header is stable; docs/models.md has an example.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace dltl {

/// A run is a path of steps from the initial state. It is complete if it may end where it arrives.
///
/// A state is any bytes that the model chooses, and two are the same if their bytes are. The same
/// question must always get the same answer. An exception ends the work, and reaches its caller.
class StateSpace {
public:
    struct Step {
        std::string target;
        /// Those of the event that the step makes, as places in `atoms()`; the first is its
        /// activity. A step with none is silent, and makes no event.
        std::vector<std::size_t> atoms;
        /// Its chance in a simulation, relative to the other steps from its state. Checking ignores
        /// it, so a step of weight 0 is possible but never simulated.
        double weight = 1;
    };

    class Successors {
    public:
        virtual ~Successors() = default;
        /// False once there are no more. Otherwise it sets the target and the atoms, which may
        /// hold those of an earlier step, and the weight unless that is 1.
        virtual bool next(Step& step) = 0;
    };

    virtual ~StateSpace() = default;

    /// Every atom that a step can have. A formula that names another gets a warning.
    virtual std::vector<std::string> atoms() const = 0;
    virtual std::string initial() const = 0;
    /// `state` stays valid for as long as the result.
    virtual std::unique_ptr<Successors> successors(std::string_view state) const = 0;
    virtual bool mayEnd(std::string_view state) const = 0;
    /// The state as people read it, in UTF-8.
    virtual std::string describe(std::string_view state) const = 0;
    virtual std::size_t hash(std::string_view state) const {
        return std::hash<std::string_view>()(state);
    }

protected:
    /// For a model that finds it easier to list a state's steps at once.
    static std::unique_ptr<Successors> listed(std::vector<Step> steps) {
        struct List : Successors {
            std::vector<Step> steps;
            std::size_t taken = 0;

            bool next(Step& step) override {
                if (taken == steps.size())
                    return false;
                step = std::move(steps[taken++]);
                return true;
            }
        };
        auto list = std::make_unique<List>();
        list->steps = std::move(steps);
        return list;
    }
};

} // namespace dltl
