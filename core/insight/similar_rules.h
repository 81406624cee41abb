// The mutants of a rule, checked, to see which small change matters most.
#pragma once

#include "analysis/evaluator.h"

namespace dltl::core {

struct SimilarRule {
    std::string change; ///< "W for U", "without X"
    std::string formula;
    Tally tally;
    double points = 0; ///< Its percentage, less that of the rule.
};

struct SimilarRules {
    std::vector<SimilarRule> rules; ///< The largest move first. None is a mere constant.
    bool isCutShort = false;        ///< There were more changes than could be tried.
    std::size_t faultCount = 0;
};

SimilarRules findSimilarRules(const Result& result, Evaluator& evaluator, Job& job);

/// What was left out; empty if nothing was.
std::string noteOn(const SimilarRules& similar);

/// "+12.5", "−3", "0"
std::string pointsText(double points);

} // namespace dltl::core
