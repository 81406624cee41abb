// The mutants of a rule, checked, to see which small change matters most.
#pragma once

#include "engine/checker.h"

namespace dltl::core {

struct SimilarRule {
    std::string change; ///< "W for U", "without X"
    std::string formula;
    Tally tally;
    double points = 0; ///< Its percentage, less that of the rule.
};

struct SimilarRules {
    std::vector<SimilarRule> rules; ///< The largest move first. None is a mere constant.
    std::string note;               ///< What was left out.
};

SimilarRules findSimilarRules(const CheckResult& result, Checker& checker, Job& job);

/// "+12.5", "−3", "0"
std::string pointsText(double points);

} // namespace dltl::core
