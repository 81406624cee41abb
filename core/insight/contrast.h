// What the violating traces share, and the satisfying ones do not.
#pragma once

#include "base/job.h"
#include "engine/verdicts.h"

namespace dltl::core {

/// Something that is commoner among the violating traces.
struct Factor {
    std::string label; ///< Follows "traces": "with Age at least 70", "without IV Liquid".
    BitVector traces;  ///< Of those that were compared.
    std::size_t violating = 0;
    std::size_t satisfying = 0;
    double strength = 0; ///< The phi coefficient, from 0 to 1.
};

struct Contrast {
    // How many traces were compared.
    std::size_t violating = 0;
    std::size_t satisfying = 0;
    std::vector<Factor> factors; ///< The strongest first.
    std::string note;            ///< What was left out, or why there are no factors.
};

/// docs/analysis.md has the method.
Contrast findContrast(const Verdicts& verdicts, const Job& job);

} // namespace dltl::core
