// Work spread over the cores.
#pragma once

#include <cstddef>
#include <functional>

namespace dltl::core {

/// `requested`, or the number of cores when it is 0.
int threadCount(int requested);

/// Runs `task(0)` to `task(count - 1)` on up to `threads` threads (0: every core), the caller's
/// among them. Tasks start in order. If some throw, the exception of the lowest is rethrown, so the
/// outcome does not depend on the number of threads.
void parallelFor(int threads, std::size_t count, const std::function<void(std::size_t)>& task);

/// The same, for the begin and end of each part of so many items.
void parallelForParts(int threads, std::size_t count, std::size_t partSize,
                      const std::function<void(std::size_t, std::size_t)>& task);

} // namespace dltl::core
