// A log with all that views need to know of it.
#pragma once

#include "report/log_profile.h"
#include "workspace/workspace.h"

namespace dltl::core {

struct OpenLog {
    LogSource source;
    std::shared_ptr<const EventLog> events;
    ImportReport report;
    LogProfile profile;
};

using OpenLogPtr = std::shared_ptr<const OpenLog>;

/// Throws Failure or Cancelled.
OpenLogPtr loadOpenLog(LogSource source, Job& job);
/// For one that is in memory already.
OpenLogPtr withProfile(LogSource source, LoadedLog loaded, const Job& job);

/// "2 cases, 9 events and 3 activities"
std::string logSizeText(const OpenLog& log);

} // namespace dltl::core
