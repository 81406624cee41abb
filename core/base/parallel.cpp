#include "base/parallel.h"

#include "base/limits.h"

#include <QThread>
#include <QThreadPool>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace dltl::core {
namespace {

/// Not the global pool: evaluation recurses deeper than the default stack of macOS allows.
class WorkerPool : public QThreadPool {
public:
    WorkerPool() {
        setStackSize(8U << 20);
        setMaxThreadCount(limits::threads);
    }
};

bool tryToStart(const std::function<void()>& work) {
#ifdef __SANITIZE_THREAD__
    // ThreadSanitizer cannot see Qt's locks, and would take each reuse of a thread for a race.
    std::thread(work).detach();
    return true;
#else
    static WorkerPool pool;
    return pool.tryStart(work);
#endif
}

} // namespace

int threadCount(int requested) {
    static const int cores = QThread::idealThreadCount();
    return requested > 0 ? requested : cores;
}

void parallelFor(int threads, std::size_t count, const std::function<void(std::size_t)>& task) {
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::condition_variable finished;
    std::size_t helpers = 0;
    std::size_t failedTask = count;
    std::exception_ptr failure;

    const auto work = [&] {
        for (std::size_t index = 0; (index = next++) < count;) {
            try {
                task(index);
            } catch (...) {
                next = count;
                const std::lock_guard lock(mutex);
                if (index < failedTask) {
                    failedTask = index;
                    failure = std::current_exception();
                }
            }
        }
    };
    const auto help = [&] {
        work();
        const std::lock_guard lock(mutex);
        --helpers;
        finished.notify_one();
    };

    for (std::size_t i = 1; i < std::min<std::size_t>(threadCount(threads), count); ++i) {
        const std::lock_guard lock(mutex);
        if (tryToStart(help))
            ++helpers;
    }
    work();
    std::unique_lock lock(mutex);
    finished.wait(lock, [&] { return helpers == 0; });
    if (failure)
        std::rethrow_exception(failure);
}

void parallelForParts(int threads, std::size_t count, std::size_t partSize,
                      const std::function<void(std::size_t, std::size_t)>& task) {
    parallelFor(threads, (count + partSize - 1) / partSize, [&](std::size_t part) {
        task(part * partSize, std::min(count, (part + 1) * partSize));
    });
}

} // namespace dltl::core
