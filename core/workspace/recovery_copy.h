// Unsaved work, kept where a later run finds it after a crash.
#pragma once

#include "workspace/workspace.h"

namespace dltl::core {

/// A copy is STEM.dltlw, with each of these in a small file beside it.
struct RecoveryNotes {
    std::string origin; ///< The workspace's own path; empty if it has none.
    std::string base;   ///< The digest of that file.
    std::string
        reviews; ///< The name of the file of an untitled workspace's reviews, in this folder.
};

/// Only its owner may read it. Throws a Failure.
void writeRecoveryCopy(const std::string& stem, const Workspace& workspace,
                       const RecoveryNotes& notes);
/// What cannot be read is empty.
RecoveryNotes readRecoveryNotes(const std::string& stem);
void removeRecoveryCopy(const std::string& stem);

} // namespace dltl::core
