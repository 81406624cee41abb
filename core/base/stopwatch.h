#pragma once

#include <chrono>

namespace dltl::core {

/// Starts when it is made.
struct Stopwatch {
    using Clock = std::chrono::steady_clock;

    Clock::time_point start = Clock::now();

    double seconds() const { return std::chrono::duration<double>(Clock::now() - start).count(); }
};

} // namespace dltl::core
