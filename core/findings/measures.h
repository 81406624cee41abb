// What a rule puts a limit on, measured at each of its triggers or cases: a delay, a value or a
// count.
#pragma once

#include "analysis/evaluator.h"
#include "calendar/time_span.h"
#include "findings/finding.h"

namespace dltl::core {

struct Measured {
    EventIndex event = 0; ///< That of its finding, if it has one.
    Outcome outcome = Outcome::Passed;
    double value = 0;
};

struct Measures {
    std::string title; ///< "Days until Pay Invoice"; empty if the rule measures nothing.
    std::vector<Measured> all;
    std::string note; ///< On those that have no value.
    std::optional<double> limit;
    bool isWhole = false;
    bool limitGoesWithAbove =
        false; ///< As in `at least`; otherwise it goes with the values below it.
};

/// The rule must have been listed, and have no fault.
Measures measuresOf(const RuleFindings& rule, Evaluator& evaluator, Job& job);

/// Turns seconds into the unit that suits most of them, and returns that.
TimeUnit scaleToUnit(std::vector<Measured>& seconds);
/// "Days", "Working hours"
std::string headingOf(TimeUnit unit);

} // namespace dltl::core
