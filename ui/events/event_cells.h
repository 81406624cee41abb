// An event's values in a table.
#pragma once

#include "log/event_log.h"
#include "widgets/cells.h"

namespace dltl::ui {

class Workbench;

Cell valueCell(const core::Column& column, core::EventIndex event);

/// Types into the formula the condition that an event has the value that this one has.
void insertCondition(Workbench& workbench, const core::Column& column, core::EventIndex event);

} // namespace dltl::ui
