// A log and its results in a few lines of HTML, for a notebook. It has no script and no style
// sheet.
#pragma once

#include "analysis/result.h"

namespace dltl::core {

std::string notebookHtml(const EventLog& log);
/// All must have outcomes.
std::string notebookHtml(const std::vector<CheckedRule>& rules);

} // namespace dltl::core
