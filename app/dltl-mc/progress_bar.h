// A bar on standard error for work that takes long enough to wonder about.
#pragma once

#include "base/job.h"

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

namespace dltl::console {

/// Shown for as long as it lives.
class ProgressBar {
public:
    /// One that is not enabled does nothing.
    ProgressBar(bool isEnabled, std::string label, const core::Job& job);
    ~ProgressBar();

    /// Wipes the bar, and keeps it away while the lock is held, so that something else can print.
    [[nodiscard]] std::unique_lock<std::mutex> pause();

private:
    void drawUntilFinished();

    std::string label_;
    const core::Job& job_;
    std::mutex mutex_;
    std::condition_variable finished_;
    bool isFinished_ = false;
    std::size_t drawnWidth_ = 0;
    std::thread painter_;
};

} // namespace dltl::console
