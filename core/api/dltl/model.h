// Checks, simulates and saves process models. This header is stable.
//
//     const dltl::Model model = dltl::Model::load("net.pnml");
//     const dltl::ModelResult result = model.check("G (place -> F ship)");
#pragma once

#include <dltl/dltl.h>
#include <dltl/state_space.h>

#include <cstdint>

namespace dltl {

/// Set them by name, since more may be added.
struct SimulationOptions {
    std::size_t traces = 10;
    /// A run with fewer or more events is drawn again.
    std::size_t minEvents = 1;
    std::size_t maxEvents = 1'000;
    /// The same seed gives the same file on any platform.
    std::uint64_t seed = 1;
};

/// Set them by name, since more may be added.
struct SearchOptions {
    /// Past so many, the result is undecided.
    std::size_t maxStates = 5'000'000;
};

/// The outcome of one formula on a model. Cheap to copy.
class ModelResult {
public:
    enum class Verdict {
        Holds,
        Violated,
        Undecided, ///< The search reached its limit. This says nothing either way.
    };

    Verdict verdict() const;
    /// The activities of a complete run that violates the formula; empty unless it is violated. It
    /// is a shortest one, unless a warning says otherwise.
    std::vector<std::string> counterexample() const;
    /// How many the search visited.
    std::size_t stateCount() const;
    /// Reasons to doubt the result, such as an unknown atom, or a model with no complete run.
    std::vector<std::string> warnings() const;

private:
    friend detail::Access;
    ModelResult() = default;
    struct Data;
    std::shared_ptr<const Data> data_;
};

/// Cheap to copy, and as safe to share between threads as its state space. Ours all are.
class Model {
public:
    /// A Petri net (.pnml), a Synthea module (.json), or else the process map of a log, which is
    /// read with the options.
    static Model load(const std::string& path, const ImportOptions& options = {},
                      const Progress& progress = {});
    explicit Model(std::shared_ptr<const StateSpace> space);

    const StateSpace& space() const;
    /// What loading had to assume or ignore.
    std::vector<std::string> warnings() const;

    /// Whether every complete, non-empty run satisfies a formula without data expressions.
    ModelResult check(const std::string& formula, const SearchOptions& options = {},
                      const Progress& progress = {}) const;
    /// Saves random complete runs as a log. The suffix gives the format, as in `Log::load`.
    void simulate(const std::string& path, const SimulationOptions& options = {},
                  const Progress& progress = {}) const;
    /// The whole state space as an automaton in the HOA format.
    std::string hoa(const Progress& progress = {}) const;

private:
    friend detail::Access;
    Model() = default;
    struct Data;
    std::shared_ptr<const Data> data_;
};

} // namespace dltl
