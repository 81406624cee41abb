// What a query asks for that the loaded store cannot have, which is most often a slip.
#pragma once

#include "graph/query/query.h"
#include "graph/store.h"

namespace dltl::core {

/// Each continues a sentence that names the query. `fixed` stands in for the query's own terms.
std::vector<std::string> absentTermWarnings(const AskQuery& query,
                                            const std::vector<FixedTerm>& fixed,
                                            const GraphStore& store);

} // namespace dltl::core
