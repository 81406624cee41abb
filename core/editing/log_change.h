// How another log is read in place of the open one, and what the two are to each other.
#pragma once

#include "views/open_log.h"

#include <optional>

namespace dltl::core {

// An as-of time belongs to one export, and would hide what the next one adds. So these four drop
// it for any other. `paths` are the files of one log.

/// `isNewer` if the user has said that it is a newer export, though it may have the same name.
LogSource sourceInPlaceOf(const LogSource& own, const std::vector<std::string>& paths,
                          bool isNewer);
/// Throws as `LogSource::withMore` does.
LogSource sourceWithMore(LogSource own, const std::vector<std::string>& paths);
/// The same, if that is one file which an open table lacks. `open` may be null.
std::optional<LogSource> offerToAppend(const OpenLogPtr& open,
                                       const std::vector<std::string>& paths);
/// Puts that log in the workspace, as `replaceLog` does, and returns how to read it.
LogSource giveOtherLog(Workspace& workspace, const std::vector<std::string>& paths);

struct LogChange {
    bool hasOtherFiles = true;
    bool isOtherExport = false; ///< And not the same rows, read in another way.
    bool isNewer = false;       ///< Of the same process, so that its findings can be compared.
    bool isUnrelated = false;   ///< As far as is known.
};

/// `earlier` may be null. `isSaidToBeNewer` is the user's word.
LogChange changeOfLog(const OpenLogPtr& earlier, const OpenLog& log, bool isSaidToBeNewer);

} // namespace dltl::core
