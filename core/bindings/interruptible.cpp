#include "bindings/interruptible.h"

#include "python/handle.h"

#include <QScopeGuard>

#include <csignal>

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

} // namespace

void runInterruptibly(const std::function<void(Job&)>& work) {
    Job job;
    try {
        const auto restore = qScopeGuard([isWatched = cancelOnInterrupt(job)] {
            if (isWatched) {
                PyOS_setsig(SIGINT, earlier);
                watched = nullptr;
            }
        });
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
