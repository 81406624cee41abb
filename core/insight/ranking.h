// A template tried on every activity that may fill its open places.
#pragma once

#include "analysis/evaluator.h"
#include "rules/constraint.h"

namespace dltl::core {

struct Candidate {
    Constraint constraint;
    std::string formula;
    Tally tally;
};

struct Ranking {
    /// By the share of the traces in scope that satisfy, and not vacuously; the highest first.
    std::vector<Candidate> candidates;
    std::vector<std::string> warnings;
    double seconds = 0;
};

/// Throws a Failure if there are too many, or one has no result.
Ranking rankCandidates(const Constraint& open, const AnalysisPtr& analysis, Evaluator& evaluator,
                       Job& job);

} // namespace dltl::core
