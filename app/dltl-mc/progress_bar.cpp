#include "progress_bar.h"

#include "base/text.h"
#include "presenter.h"

namespace dltl::console {

ProgressBar::ProgressBar(bool isEnabled, std::string label, const core::Job& job)
    : label_(std::move(label)), job_(job) {
    if (isEnabled)
        painter_ = std::thread([this] { drawUntilFinished(); });
}

ProgressBar::~ProgressBar() {
    if (!painter_.joinable())
        return;
    {
        const auto lock = pause();
        isFinished_ = true;
    }
    finished_.notify_one();
    painter_.join();
}

std::unique_lock<std::mutex> ProgressBar::pause() {
    std::unique_lock lock(mutex_);
    if (drawnWidth_ > 0) // Two more for the ^C that the terminal may have echoed.
        print(stderr, core::concat('\r', std::string(drawnWidth_ + 2, ' '), '\r'));
    drawnWidth_ = 0;
    return lock;
}

void ProgressBar::drawUntilFinished() {
    using namespace std::chrono_literals;
    constexpr std::size_t width = 30;
    const auto start = std::chrono::steady_clock::now();
    std::unique_lock lock(mutex_);
    for (auto delay = 400ms; !finished_.wait_for(lock, delay, [&] { return isFinished_; });
         delay = 100ms) {
        const double progress = job_.progress();
        const auto filled = static_cast<std::size_t>(progress * width);
        std::string line =
            core::concat(label_, " [", std::string(filled, '#'), std::string(width - filled, '.'),
                         "] ", static_cast<int>(100 * progress), "%, ",
                         (std::chrono::steady_clock::now() - start) / 1s, " s; Ctrl-C stops");
        drawnWidth_ = std::max(drawnWidth_, line.size());
        line.resize(drawnWidth_, ' ');
        print(stderr, '\r' + line);
    }
}

} // namespace dltl::console
