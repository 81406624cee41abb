// What the violating traces share, and the satisfying ones do not.
#pragma once

#include "analysis/outcomes.h"
#include "base/job.h"

#include <functional>

namespace dltl::core {

/// Something that is commoner among the violating traces.
struct Factor {
    enum class Kind { Has, Lacks, Step, AtLeast, AtMost };

    Kind kind = Kind::Has;
    const Column* column = nullptr;
    std::uint32_t code = 0;       ///< Of the value that is had or lacked, or that a step leads to.
    std::uint32_t codeBefore = 0; ///< Of the activity that a step leads from.
    double bound = 0;
    bool variesInTraces = false; ///< Whether a trace may have numbers on both sides of the bound.

    std::size_t violating = 0;
    std::size_t satisfying = 0;
    double strength = 0; ///< The phi coefficient, from 0 to 1.
    BitVector traces;    ///< Of those that were compared.
};

struct Contrast {
    static constexpr std::size_t fewestTraces = 5;

    // How many traces were compared.
    std::size_t violating = 0;
    std::size_t satisfying = 0;
    std::size_t vacuous = 0;
    bool leavesOutVacuous = false;
    std::size_t smallestGroup = 0;
    std::vector<Factor> factors; ///< The strongest first.
};

/// docs/analysis.md has the method. With a filter, only the columns that pass it are looked at.
Contrast findContrast(const Outcomes& outcomes, const Job& job,
                      const std::function<bool(const Column&)>& filter = {});

/// Follows "traces": "with Age at least 70", "without IV Liquid".
std::string labelOf(const Factor& factor);
/// What was left out, or why there are no factors.
std::string noteOn(const Contrast& contrast);

} // namespace dltl::core
