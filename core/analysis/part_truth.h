// The truth of a part of a checked formula, event by event.
#pragma once

#include "analysis/result.h"
#include "engine/checker.h"

namespace dltl::core {

/// Only what it says of `events` means anything.
FormulaTruth truthOfPart(const Result& result, const FormulaPtr& part, Pin pin, EventRange events,
                         Checker& checker, Job& job);

/// Passed wherever it holds.
Outcome outcomeAt(const FormulaTruth& found, EventIndex event);

} // namespace dltl::core
