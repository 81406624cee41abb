// Groups the rows of a table by their case id.
#pragma once

#include "log/import/import.h"

namespace dltl::core {

struct CaseGroups {
    Traces traces;
    std::vector<EventIndex> rows; ///< Trace after trace, and within each as in the file.
};

/// Of the `kept` rows. `cases` is text.
CaseGroups groupByCase(const Column& cases, const BitVector& kept, int threads,
                       ImportReport& report);

} // namespace dltl::core
