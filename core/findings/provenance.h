// What was checked, and how: enough to do it again.
#pragma once

#include "findings/register.h"

namespace dltl::core {

/// Each a heading and its text. It reads the log's files for their checksums.
std::vector<std::pair<std::string, std::string>> provenanceOf(const Register& all);

/// What the verdicts do not cover, or may have wrong. It quotes no cell of the log.
std::vector<std::string> lossesOf(const ImportReport& report);

} // namespace dltl::core
