// What the overview says about a log: its losses on import, and the oddities that no setting of the
// workspace has answered yet.
#pragma once

#include "views/overview.h"
#include "views/tables/cell_table.h"
#include "workspace/workspace.h"

namespace dltl::core {

struct LogRemarks {
    CellTable table;
    std::vector<Oddity> oddities; ///< One for each row.
};

LogRemarks remarksOnLog(const ImportReport& report, const LogOverview& overview,
                        const Workspace& workspace);

} // namespace dltl::core
