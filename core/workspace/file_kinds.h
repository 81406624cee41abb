// What a file that the user opens or drops is for.
#pragma once

#include "base/job.h"

#include <string>

namespace dltl::core {

enum class FileKind { Log, Workspace, Script, Rules, Declare, Python, Queries, Rdf, Model };

/// By its suffix. A .txt file is a log if it starts with a header that names a case and an
/// activity. Throws a Failure for a folder.
FileKind kindOfFile(const std::string& path, Job& job);

} // namespace dltl::core
