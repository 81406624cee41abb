// What a model makes of a rule, in words.
#pragma once

#include "state/modelling.h"
#include "widgets/cells.h"

namespace dltl::ui {

/// "holds", "violated" and so on, with its mark. The result may be null.
Cell modelVerdictCell(const core::ResultPtr& result, const Modelling& modelling);

/// Its first warning, or its fault; or empty.
QString problemOf(const core::ResultPtr& result);

} // namespace dltl::ui
