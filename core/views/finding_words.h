// What a list of findings says of each, and of their reviews and their change.
#pragma once

#include "views/timeline.h"

namespace dltl::core {

/// What happened, or why that cannot be told. Throws Cancelled.
std::string reasonTextOf(FindingRef place, const Register& all, Evaluator& evaluator, Job& job);

struct ReviewStanding {
    std::string text; ///< "Marked confirmed by ann on 3 Jan 2025"
    std::string comment;
    bool canBeReopened = false;
};

ReviewStanding standingOf(FindingId finding, const Register& all);

/// What follows "3 cases failed": ": 2 late, 1 never", or ", 5 times: ...". Empty if none did.
std::string failureKindsText(const RuleFindings& rule);

struct FailureChange {
    std::string text; ///< "▲ 3"
    std::string detail;
    std::optional<double> difference; ///< Nothing if the runs cannot be compared.
};

/// In the number of failed cases, since the last run.
FailureChange failureChangeOf(const RuleFindings& rule, const Register& all);

} // namespace dltl::core
