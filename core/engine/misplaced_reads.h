// Many logs record a case's data at one activity only, so a condition at another holds nowhere.
#pragma once

#include "engine/binding.h"

namespace dltl::core {

/// Throws a Failure where `x.(A & "...")` or `x.(A -> "...")` reads only attributes that belong to
/// other activities than A.
void refuseMisplacedReads(const BoundFormula& bound, const EventLog& log);

} // namespace dltl::core
