#pragma once

#include "formula/formula.h"
#include "table/value.h"

namespace dltl::core {

/// Some freeze variables, all standing for one chosen event.
struct Pin {
    VariableSet variables = 0;
    EventIndex event = 0;
};

} // namespace dltl::core
