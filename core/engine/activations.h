// Where a rule is triggered, and so which traces pass it only because it never is.
#pragma once

#include "engine/checker.h"

namespace dltl::core {

/// Adds them to the result's verdicts, if its formula has a trigger (see `obligationsOf`).
void countActivations(CheckResult& result, Checker& checker, Job& job);

/// `Checker::check`, and then that.
CheckResult checkWithActivations(std::string_view text, Checker& checker, Job& job);

} // namespace dltl::core
