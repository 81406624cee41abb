// Opens files of RDF, whatever their format.
#pragma once

#include "base/job.h"
#include "graph/files.h"
#include "graph/store.h"
#include "log/event_log.h"

namespace dltl::core {

/// With the log's own graphs, if it is Synthea's. Throws Cancelled, or a Failure with the file and
/// its line. It reads no other file.
GraphStore loadStore(const GraphFiles& files, int threads, Job& job, const EventLog* log = nullptr);

} // namespace dltl::core
