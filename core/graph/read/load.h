// Opens files of RDF, whatever their format.
#pragma once

#include "base/job.h"
#include "graph/files.h"
#include "graph/store.h"

namespace dltl::core {

/// Throws Cancelled, or a Failure with the file and its line. It reads no other file.
GraphStore loadStore(const GraphFiles& files, int threads, Job& job);

} // namespace dltl::core
