// What loading a log gives.
#pragma once

#include "log/event_log.h"
#include "table/import_options.h"
#include "table/import_report.h"

namespace dltl::core {

struct LoadedLog {
    std::shared_ptr<const EventLog> log;
    ImportReport report;
};

} // namespace dltl::core
