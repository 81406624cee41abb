#include "state/lane.h"

#include <QtConcurrentRun>

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace dltl::ui {
namespace {

/// So that work on every core does not keep the window's thread waiting. Threads that this one
/// starts inherit it. Qt's own priorities do nothing on Linux.
void yieldToWindow() {
#ifdef Q_OS_LINUX
    constexpr int lower = 10;
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, getpid()) + lower);
#endif
}

void runGuarded(const Lane::Work& work, const Lane::OnFailure& onFailure, core::Job& job,
                const Lane::Post& post) {
    core::Diagnostic fault;
    try {
        return work(job, post);
    } catch (const core::Cancelled&) {
        return;
    } catch (const core::Failure& failure) {
        fault = failure.diagnostic();
    } catch (const std::bad_alloc&) {
        fault.message = "out of memory";
    } catch (const std::exception& exception) {
        fault.message = std::string("internal error: ") + exception.what();
    }
    post([onFailure, fault] { onFailure(fault); });
}

} // namespace

bool Lanes::isBusy() const {
    return std::ranges::any_of(lanes_,
                               [](const Lane* lane) { return lane != nullptr && lane->isBusy(); });
}

const Lane* Lanes::foremost() const {
    for (const Lane* lane : lanes_)
        if (lane != nullptr && lane->isBusy() && !lane->label().isEmpty())
            return lane;
    return nullptr;
}

void Lanes::cancel() {
    for (Lane* lane : lanes_) {
        if (lane != nullptr && lane->isBusy() && !lane->label().isEmpty()) {
            lane->cancel();
            emit lane->cancelledByUser();
        }
    }
}

void Lanes::dropEvaluators() {
    for (Lane* lane : lanes_)
        if (lane != nullptr)
            lane->evaluator_ = std::make_shared<core::Evaluator>();
}

Lane::Lane(Lanes& lanes, QString label) : lanes_(lanes), label_(std::move(label)) {
    lanes.lanes_.append(this);
    delay_.setSingleShot(true);
    delay_.setTimerType(Qt::PreciseTimer);
    thread_.setMaxThreadCount(1);
    thread_.setStackSize(64U << 20); // For formulas at the nesting limit, even under sanitizers.
}

Lane::~Lane() {
    for (const auto& job : jobs_)
        job->cancel();
    thread_.waitForDone();
}

void Lane::replace(Work work, OnFailure onFailure, int delayMilliseconds) {
    cancel();
    Work unlessCancelled = [work = std::move(work)](core::Job& job, const Post& post) {
        job.throwIfCancelled();
        work(job, post);
    };
    if (delayMilliseconds == 0)
        return append(std::move(unlessCancelled), std::move(onFailure));
    connect(&delay_, &QTimer::timeout, this,
            [this, unlessCancelled, onFailure = std::move(onFailure)] {
                append(unlessCancelled, onFailure);
            });
    delay_.start(delayMilliseconds);
    emit lanes_.busyChanged();
}

void Lane::append(Work work, OnFailure onFailure) {
    const auto job = jobs_.emplace_back(std::make_shared<core::Job>());
    Post post = [this, job](std::function<void()> use) {
        QMetaObject::invokeMethod(
            this,
            [job, use = std::move(use)] {
                if (!job->isCancelled())
                    use();
            },
            Qt::QueuedConnection);
    };
    std::ignore =
        QtConcurrent::run(&thread_, [this, job, work = std::move(work),
                                     onFailure = std::move(onFailure), post = std::move(post)] {
            yieldToWindow();
            runGuarded(work, onFailure, *job, post);
            post([this] {
                jobs_.pop_front();
                emit lanes_.busyChanged();
            });
        });
    emit lanes_.busyChanged();
}

void Lane::runNext(std::function<void()> work, OnFailure onFailure, std::function<void()> then) {
    append(
        [run = std::move(work), finish = std::move(then)](core::Job&, const Post& post) {
            run();
            post(finish);
        },
        std::move(onFailure));
}

void Lane::cancel() {
    delay_.stop();
    delay_.disconnect(this);
    for (const auto& job : std::exchange(jobs_, {}))
        job->cancel();
    emit lanes_.busyChanged();
}

} // namespace dltl::ui
