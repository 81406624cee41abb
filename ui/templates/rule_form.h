// "New Rule": a template is picked and filled in, and its result shows before it is added.
#pragma once

#include "rules/constraint.h"
#include "state/live_check.h"
#include "state/requests.h"

class QWidget;

namespace dltl::ui {

/// A log must be open. The form closes if another is. `start` picks its template and activities.
void openRuleForm(Document& document, const CurrentAnalysis& analysis, LiveCheck& live,
                  Lanes& lanes, Requests& requests, QWidget& parent,
                  const core::Constraint* start = nullptr);

} // namespace dltl::ui
