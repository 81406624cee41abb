// What a query asks for that the loaded store cannot have, which is usually a typing mistake.
#pragma once

#include "graph/query/query.h"
#include "graph/store.h"

namespace dltl::core {

/// Each warning is a phrase to follow the query's name. `fixed` replaces `query.fixed`.
std::vector<std::string> absentTermWarnings(const AskQuery& query,
                                            const std::vector<FixedTerm>& fixed,
                                            const GraphStore& store);

} // namespace dltl::core
