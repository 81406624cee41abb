// The workspace that a command line describes.
#pragma once

#include "arguments.h"

namespace dltl::console {

/// Each flag overrides its own setting, and no other.
core::Workspace workspaceOf(const Arguments& arguments, core::RulesFile rules);

/// Saves the workspace's file with the exports of --append. No other flag is saved.
void saveAppended(const Arguments& arguments);

} // namespace dltl::console
