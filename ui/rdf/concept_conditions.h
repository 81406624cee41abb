// From a concept in the graph to a condition in the formula.
#pragma once

#include "report/event_graph.h"

class QMenu;

namespace dltl::ui {

class Workbench;

/// Inserts "has this code" or, if no .rq file defines it, offers one that does.
void insertHasCode(Workbench& workbench, const core::ShownTerm& term);

/// That, "has any kind of it", and copying.
void addTermActions(QMenu& menu, Workbench& workbench, const core::ShownTerm& term);

} // namespace dltl::ui
