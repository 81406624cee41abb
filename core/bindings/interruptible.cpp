#include "bindings/interruptible.h"

#include "python/handle.h"

#include <QScopeGuard>

#include <csignal>
#include <future>
#include <optional>
#include <thread>

namespace dltl::core {
namespace {

std::atomic<Job*> watched = nullptr;
std::atomic<PyOS_sighandler_t> earlier = nullptr;

/// Makes Ctrl-C cancel the job, and then go on to Python's own handler. False if it cannot.
bool cancelOnInterrupt(Job& job) {
    const py::module_ threading = py::module_::import("threading");
    const PyOS_sighandler_t current = PyOS_getsig(SIGINT);
    if (watched != nullptr || current == SIG_DFL || current == SIG_IGN ||
        !threading.attr("current_thread")().is(threading.attr("main_thread")()))
        return false;
    watched = &job;
    earlier = current;
    PyOS_setsig(SIGINT, [](int signal) {
        watched.load()->cancel();
        earlier.load()(signal);
    });
    return true;
}

/// Tells Python how far a job is, from a thread of its own. It is made and dropped without Python's
/// lock.
class ProgressReporter {
public:
    ProgressReporter(const char* label, const Job& job)
        : thread_([label, &job, finished = done_.get_future()] {
              using namespace std::chrono_literals;
              bool hasTold = false;
              for (auto delay = 700ms; finished.wait_for(delay) == std::future_status::timeout;
                   delay = 200ms, hasTold = true)
                  tell(label, job.progress());
              if (hasTold)
                  tell(label, std::nullopt);
          }) {}
    ProgressReporter(const ProgressReporter&) = delete;
    ProgressReporter& operator=(const ProgressReporter&) = delete;
    ~ProgressReporter() {
        done_.set_value();
        thread_.join();
    }

private:
    static void tell(const char* label, std::optional<double> share) {
        const py::gil_scoped_acquire lock;
        try {
            py::module_::import("dltl.progress")
                .attr("_tell")(label, share ? py::object(py::float_(*share)) : py::none());
        } catch (py::error_already_set& error) {
            error.discard_as_unraisable("showing progress");
        }
    }

    std::promise<void> done_;
    std::thread thread_;
};

} // namespace

void runInterruptibly(const char* label, const std::function<void(Job&)>& work) {
    Job job;
    try {
        const auto restore = qScopeGuard([isWatched = cancelOnInterrupt(job)] {
            if (isWatched) {
                PyOS_setsig(SIGINT, earlier);
                watched = nullptr;
            }
        });
        const py::gil_scoped_release unlocked;
        std::optional<ProgressReporter> reporter;
        if (label != nullptr)
            reporter.emplace(label, job);
        work(job);
    } catch (const Cancelled&) {
        job.cancel();
    }
    if (!job.isCancelled())
        return;
    if (PyErr_CheckSignals() == 0)
        PyErr_SetNone(PyExc_KeyboardInterrupt);
    throw py::error_already_set();
}

} // namespace dltl::core
