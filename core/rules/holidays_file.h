// A table of holidays.
#pragma once

#include "base/job.h"

#include <string>
#include <vector>

namespace dltl::core {

/// The dates in a table that has one column of them, with or without a header. Throws a Failure.
std::vector<std::string> readHolidays(const std::string& path, Job& job);

} // namespace dltl::core
