// The process's one Python. It starts when work first needs it.
#pragma once

#include "base/job.h"

#include <functional>

namespace dltl::core {

/// Runs `work` with Python's lock held, and waits for it. Cancelling the job interrupts the Python
/// code. Throws what `work` throws, Cancelled, or a Failure.
///
/// Where Python is embedded, all work takes turns on one thread, because users' objects such as
/// SQLite connections refuse any other than the one that made them. Where Python is the host, as in
/// a notebook, that thread is the caller's.
void runInPython(const std::function<void()>& work, const Job& job);

bool hasPythonStarted();

} // namespace dltl::core
