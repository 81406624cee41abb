// An event's values in a table.
#pragma once

#include "log/event_log.h"
#include "state/browsing.h"
#include "state/requests.h"
#include "widgets/cells.h"

namespace dltl::ui {

Cell valueCell(const core::Column& column, core::EventIndex event);

/// Types into the formula the condition that an event has the value that this one has.
void insertCondition(const Browsing& browsing, Requests& requests, const core::Column& column,
                     core::EventIndex event);

} // namespace dltl::ui
