// What each aggregate means, as plain loops for one event. The naive engine and explanations use
// these, and the fast engine is tested against them.
#pragma once

#include "expr/aggregate.h"

namespace dltl::core {

double resultByDefinition(const Aggregate& aggregate, EventIndex event, Context& context);

} // namespace dltl::core
