// Petri nets in PNML, with the additions that ProM and PM4Py write.
#pragma once

#include "base/diagnostic.h"
#include "base/job.h"
#include "model/petri/petri_net.h"

namespace dltl::core {

/// What it has to assume or ignore becomes a warning. Throws Failure or Cancelled.
NetStructure readPnml(const std::string& path, std::vector<Diagnostic>& warnings, Job& job);

} // namespace dltl::core
