// What long work shares with whoever waits for it: its progress, and the wish to stop it.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>

namespace dltl::core {

class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

/// Every member may be called from any thread, and `cancel` from a signal handler too.
class Job {
public:
    void cancel() { cancelled_ = true; }
    bool isCancelled() const { return cancelled_.load(std::memory_order_relaxed); }
    void throwIfCancelled() const {
        if (isCancelled())
            throw Cancelled();
    }

    /// Makes the job ready for new work, once the old has stopped.
    void restart() {
        cancelled_ = false;
        beginStep(0, 1);
    }

    /// Starts step `index` of `count` equal ones, such as the formulas of a macro sweep.
    void beginStep(std::uint64_t index, std::uint64_t count) {
        beginStage(1);
        step_ = index;
        stepCount_ = count;
    }

    /// Starts a stretch of `total` units of work within the current step.
    void beginStage(std::uint64_t total) {
        done_ = 0;
        total_ = std::max<std::uint64_t>(total, 1);
    }

    void advance(std::uint64_t units) { done_ += units; }

    /// From 0 to 1.
    double progress() const {
        const double stage = static_cast<double>(done_) / static_cast<double>(total_);
        return std::min(1.0, (static_cast<double>(step_) + std::min(stage, 1.0)) /
                                 static_cast<double>(stepCount_));
    }

private:
    std::atomic<bool> cancelled_ = false;
    // On a cache line of their own, because workers poll the flag while others count.
    alignas(64) std::atomic<std::uint64_t> done_ = 0;
    std::atomic<std::uint64_t> total_ = 1;
    std::atomic<std::uint64_t> step_ = 0;
    std::atomic<std::uint64_t> stepCount_ = 1;
};

} // namespace dltl::core
