#include "bindings/interruptible.h"

#include "python/handle.h"

#include <csignal>

namespace dltl::core {
namespace {

/// While it lives, Ctrl-C cancels the job, and then goes on to Python's own handler.
class CancelOnInterrupt {
public:
    explicit CancelOnInterrupt(Job& job) {
        const py::module_ threading = py::module_::import("threading");
        const PyOS_sighandler_t current = PyOS_getsig(SIGINT);
        isActive_ = watched == nullptr && current != SIG_DFL && current != SIG_IGN &&
                    threading.attr("current_thread")().is(threading.attr("main_thread")());
        if (!isActive_)
            return;
        watched = &job;
        earlier = current;
        PyOS_setsig(SIGINT, [](int signal) {
            watched.load()->cancel();
            earlier.load()(signal);
        });
    }
    CancelOnInterrupt(const CancelOnInterrupt&) = delete;
    CancelOnInterrupt& operator=(const CancelOnInterrupt&) = delete;
    ~CancelOnInterrupt() {
        if (isActive_) {
            PyOS_setsig(SIGINT, earlier);
            watched = nullptr;
        }
    }

private:
    static inline std::atomic<Job*> watched = nullptr;
    static inline std::atomic<PyOS_sighandler_t> earlier = nullptr;
    bool isActive_ = false;
};

} // namespace

void runInterruptibly(const std::function<void(Job&)>& work) {
    Job job;
    try {
        const CancelOnInterrupt watch(job);
        const py::gil_scoped_release unlocked;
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
