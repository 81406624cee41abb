// The sub-formulas that make no difference to the verdicts on a log.
#pragma once

#include "engine/checker.h"

namespace dltl::core {

/// A note for each outermost such part, and for each trigger that never occurs, with its span.
///
/// A part is idle if a constant in its place leaves every verdict as it is, though it could have
/// changed one: a weaker formula cannot show anything where no trace violates.
std::vector<Diagnostic> findIdleParts(const CheckResult& result, Checker& checker, Job& job);

} // namespace dltl::core
