#pragma once

#include "base/job.h"

#include <functional>

namespace dltl::core {

/// Lets Python's other threads run meanwhile, and raises KeyboardInterrupt after Ctrl-C.
void runInterruptibly(const std::function<void(Job&)>& work);

} // namespace dltl::core
