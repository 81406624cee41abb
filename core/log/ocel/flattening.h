// An object-centric log as cases: each object of one type, with all the events that name it.
#pragma once

#include "base/job.h"
#include "log/import/import.h"
#include "log/ocel/object_log.h"

namespace dltl::core {

/// Throws a Failure that mentions each type, unless the options name one or there is only one.
LoadedLog flatten(ObjectLog log, const std::string& path, LoadOptions options, Job& job,
                  ImportReport report);

} // namespace dltl::core
