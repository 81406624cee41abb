// The counts of a register that views keep asking for.
#pragma once

#include "findings/register.h"

namespace dltl::core {

struct RegisterSummary {
    explicit RegisterSummary(const Register& all);

    FindingCounts counts;
    std::vector<FindingCounts> ofRules;
    std::size_t uncheckedCount = 0; ///< Of the rules that have no result.
    BitVector failedCases;          ///< Under any rule.
};

} // namespace dltl::core
