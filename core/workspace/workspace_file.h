// A workspace as a .dltlw file. docs/formats.md has the format.
#pragma once

#include "base/output_files.h"
#include "workspace/workspace.h"

namespace dltl::core {

inline constexpr std::string_view workspaceSuffix = ".dltlw";

struct WorkspaceFile {
    Workspace content;
    std::string digest; ///< Of all the file's bytes.
};

/// Of this version or an earlier one. Throws a Failure if the file is malformed, or holds anything
/// that this version does not know.
WorkspaceFile readWorkspace(const std::string& path);

/// Replaces the file only once the new one is complete.
WorkspaceFile writeWorkspace(const Workspace& workspace, const std::string& path,
                             const OutputPolicy& policy = {});

/// Throws a Failure with the code ChangedOnDisk if there is a file, and it has another digest.
void requireUnchanged(const std::string& path, const std::string& digest);

/// What the path of a new file starts with: that of the workspace or, if it is untitled, of its
/// log. It is in the user's home if that folder cannot be written.
std::string proposedStem(const std::string& workspacePath, const std::string& logPath);

} // namespace dltl::core
