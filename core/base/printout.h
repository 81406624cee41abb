// Gathers what one thread prints, so that a flood makes few calls on the thread that shows it.
#pragma once

#include <mutex>
#include <string>
#include <utility>

namespace dltl::core {

class Printout {
public:
    /// Whether the reader must be told that there are lines to take.
    bool add(const std::string& more) {
        constexpr std::size_t mostBytes = 1 << 16;
        const std::lock_guard lock(mutex_);
        text_ += more;
        if (text_.size() > 2 * mostBytes)
            text_.erase(0, text_.size() - mostBytes);
        return more.find('\n') != std::string::npos && !std::exchange(isAnnounced_, true);
    }

    std::string takeLines() {
        const std::lock_guard lock(mutex_);
        isAnnounced_ = false;
        std::string lines = text_.substr(0, text_.rfind('\n') + 1);
        text_.erase(0, lines.size());
        return lines;
    }

private:
    std::mutex mutex_;
    std::string text_;
    bool isAnnounced_ = false;
};

} // namespace dltl::core
