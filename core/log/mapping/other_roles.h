// The resource, the lifecycle and the sorting column, where no usual name shows them.
#pragma once

#include "log/mapping/mapping.h"

namespace dltl::core {

/// The case must be known. Rules can do without a resource, so several candidates are only
/// reported.
void findResource(Mapping& mapping);

/// The case and the activity must be known. Throws a Failure if there are several candidates.
void findLifecycle(Mapping& mapping);

/// The column that breaks ties in time, or null.
const Column* findSorting(const Mapping& mapping);

} // namespace dltl::core
