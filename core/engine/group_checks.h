// What cannot be asked across the cases of an object-centric log, since no one answer is right.
#pragma once

#include "engine/binding.h"

namespace dltl::core {

/// Throws a Failure if the formula groups events by an object of which some have several, or if a
/// search in a group reads what differs between the copies of one event.
void refuseAmbiguousGroups(const BoundFormula& bound, const EventLog& log);

} // namespace dltl::core
