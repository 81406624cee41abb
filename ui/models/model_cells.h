// What a model makes of a rule, in words.
#pragma once

#include "state/modelling.h"
#include "widgets/cells.h"

namespace dltl::ui {

/// "holds", "violated" and so on, with its mark. The outcome may be null.
Cell modelVerdictCell(const ModelOutcomePtr& outcome, const Modelling& modelling);

/// The first doubt about it, or its fault; or empty.
QString doubtOf(const ModelOutcomePtr& outcome);

} // namespace dltl::ui
