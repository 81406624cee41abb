// The pages of the manual, which are written for GitHub, as the program shows them.
#pragma once

#include <string>
#include <vector>

namespace dltl::core {

/// The names of the folder's files: the guide for analysts, that for logic, and then the reference.
std::vector<std::string> manualPagesIn(const std::string& folder);

/// As GitHub makes it, since the same links must work there.
std::string anchorOfHeading(const std::string& heading);

/// A link that leaves the manual, to the web or the source code, becomes plain text.
std::string withoutGitHubForms(const std::string& markdown);

} // namespace dltl::core
