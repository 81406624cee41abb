#include "python/interpreter.h"

#include "python/handle.h" // Python.h comes before Qt, whose `slots` is a macro.

#include "base/diagnostic.h"
#include "base/installation.h"
#include "base/text.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QThread>

#include <condition_variable>
#include <csignal>
#include <deque>
#include <mutex>

namespace dltl::core {
namespace {

// A real signal also ends a sleep, a wait for a socket and a runaway regular expression.
#ifdef _WIN32
constexpr int interruptSignal = SIGBREAK;
#else
constexpr int interruptSignal = SIGURG;
#endif

constexpr std::chrono::milliseconds pollInterval(20); // For cancellation.

/// Whether Python was running before we were asked, and so is not ours to start or stop.
bool isGuest() {
    static const bool wasRunning = Py_IsInitialized() != 0;
    return wasRunning;
}

/// Turns Python's exceptions into ours, so that none travels to a thread that lacks the lock.
void runTranslating(const std::function<void()>& work, const Job& job) {
    try {
        work();
    } catch (const py::error_already_set& error) {
        if (job.isCancelled() || error.matches(PyExc_KeyboardInterrupt))
            throw Cancelled();
        throw Failure(concat("Python failed: ", split(error.what(), '\n').front()));
    } catch (const py::builtin_exception& error) {
        throw Failure(concat("Python failed: ", error.what()));
    }
}

void initialise() {
    const auto require = [](const PyStatus& status) {
        if (PyStatus_Exception(status) != 0)
            throw Failure(concat("Python did not start: ",
                                 status.err_msg != nullptr ? status.err_msg : "it exited"));
    };
    PyPreConfig early;
    PyPreConfig_InitPythonConfig(&early);
    early.configure_locale = 0;
    require(Py_PreInitialize(&early));

    PyConfig config;
    PyConfig_InitPythonConfig(&config);
    const std::unique_ptr<PyConfig, decltype(&PyConfig_Clear)> cleanUp(&config, PyConfig_Clear);
    config.install_signal_handlers = 0;
    config.configure_c_stdio = 0;
    config.buffered_stdio = 0; // What it prints keeps its place among the results.
    config.write_bytecode = 0; // Bytecode can hide an edit made within the same second.
    if (qEnvironmentVariableIsEmpty("PYTHONHASHSEED"))
        config.use_hash_seed = 1; // Sets keep their order, and so verdicts repeat, from run to run.
    // Python finds its library from here, and would otherwise take any python3 on the PATH.
    require(PyConfig_SetBytesString(&config, &config.executable, DLTL_PYTHON_EXECUTABLE));
    if (const std::string home = bundledPythonHome(); !home.empty())
        require(PyConfig_SetBytesString(&config, &config.home, home.c_str()));
    require(Py_InitializeFromConfig(&config));
}

class Interpreter : public QThread {
public:
    /// Never destroyed, since a Handle may be dropped as late as the program's exit.
    static Interpreter& instance() {
        static auto* const only = new Interpreter;
        return *only;
    }

    void perform(const std::function<void()>& work, const Job& job) {
        Task task{work, job};
        std::unique_lock lock(mutex_);
        if (isEnding_)
            throw Cancelled();
        if (!std::exchange(hasStarted_, true)) {
            qAddPostRoutine([] { instance().end(); });
            start();
        }
        waiting_.push_back(&task);
        changed_.notify_all();
        while (!changed_.wait_for(lock, pollInterval, [&] { return task.isDone; })) {
            if (job.isCancelled() && std::erase(waiting_, &task) > 0)
                throw Cancelled();
            if (job.isCancelled() && running_ == &job)
                interrupt();
        }
        if (task.failure)
            std::rethrow_exception(task.failure);
    }

    void release(PyObject* object) {
        const std::lock_guard lock(mutex_);
        garbage_.push_back(object);
        changed_.notify_all();
    }

    bool hasStarted() {
        const std::lock_guard lock(mutex_);
        return hasStarted_;
    }

private:
    struct Task {
        const std::function<void()>& work;
        const Job& job;
        std::exception_ptr failure;
        bool isDone = false;
    };

    Interpreter() { setStackSize(64U << 20); } // For formulas at the nesting limit.

    /// Lets Python flush the user's files and run their `atexit` functions. It would wait for ever
    /// for a thread that they left running.
    void end() {
        std::unique_lock lock(mutex_);
        isEnding_ = true;
        changed_.notify_all();
        lock.unlock();
        wait(QDeadlineTimer(std::chrono::seconds(5)));
    }

    void interrupt() const {
#ifdef _WIN32
        PyErr_SetInterruptEx(interruptSignal);
#else
        pthread_kill(thread_, interruptSignal);
#endif
    }

    void prepare() {
        initialise();
        const std::string packages = pythonPackagesFolder();
        if (packages.empty() || !QFileInfo::exists(QString::fromStdString(packages + "/dltl")))
            throw Failure("the Python package dltl, which belongs to this program, is missing; "
                          "install the program again");
        // First, because SemanticDLTL's package has the same name and may be installed too.
        py::module_::import("sys").attr("path").attr("insert")(0, packages);
        const bool hadHandler = PyOS_getsig(SIGINT) != SIG_DFL;
        runtimeModule("interrupts").attr("listen")(interruptSignal, py::cpp_function([this] {
                                                       const Job* job = running_;
                                                       return job != nullptr && job->isCancelled()
                                                                  ? ++interruptionCount_
                                                                  : 0;
                                                   }));
        if (!hadHandler)
            PyOS_setsig(SIGINT, SIG_DFL); // Importing `signal` takes Ctrl-C over.
        runtimeModule("output").attr("close_input")();
    }

    /// Without Python's lock, so that the user's own threads go on. Null if there is only garbage.
    Task* nextTask(std::vector<PyObject*>& garbage) {
        PyThreadState* const state = startFailure_ ? nullptr : PyEval_SaveThread();
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return !waiting_.empty() || !garbage_.empty() || isEnding_; });
        garbage = std::exchange(garbage_, {});
        Task* task = waiting_.empty() ? nullptr : waiting_.front();
        if (task != nullptr)
            waiting_.pop_front();
        lock.unlock();
        if (state != nullptr)
            PyEval_RestoreThread(state);
        return task;
    }

    void runTask(Task& task) {
        running_ = &task.job;
        interruptionCount_ = 0;
        try {
            if (startFailure_)
                std::rethrow_exception(startFailure_);
            runTranslating(task.work, task.job);
        } catch (...) {
            task.failure = std::current_exception();
        }
        if (!startFailure_ && task.job.isCancelled())
            PyEval_SetTrace(nullptr, nullptr); // As `interrupts` may have left it.
        const std::lock_guard lock(mutex_);
        running_ = nullptr;
        task.isDone = true;
        changed_.notify_all();
    }

    void run() override {
#ifndef _WIN32
        thread_ = pthread_self();
#endif
        try {
            runTranslating([this] { prepare(); }, Job());
        } catch (...) {
            startFailure_ = std::current_exception();
        }
        for (std::vector<PyObject*> garbage;;) {
            Task* const task = nextTask(garbage);
            std::ranges::for_each(garbage, Py_DecRef);
            if (task != nullptr)
                runTask(*task);
            else if (garbage.empty())
                break;
        }
        if (!startFailure_)
            Py_FinalizeEx();
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Task*> waiting_;
    std::vector<PyObject*> garbage_;
    bool hasStarted_ = false;
    bool isEnding_ = false;
    std::atomic<const Job*> running_ = nullptr;
    int interruptionCount_ = 0; ///< Of the running task.
    std::exception_ptr startFailure_;
#ifndef _WIN32
    pthread_t thread_{};
#endif
};

} // namespace

void runInPython(const std::function<void()>& work, const Job& job) {
    if (!isGuest())
        return Interpreter::instance().perform(work, job);
    // Python's lock changes hands in mid-check, and COLUMNS holds the names of one log at a time.
    static std::recursive_timed_mutex turn;
    while (!turn.try_lock_for(pollInterval))
        job.throwIfCancelled();
    const std::lock_guard held(turn, std::adopt_lock);
    const py::gil_scoped_acquire lock;
    runTranslating(work, job);
}

bool hasPythonStarted() {
    return isGuest() || Interpreter::instance().hasStarted();
}

Handle keep(py::object object) {
    return {object.release().ptr(), [](PyObject* dropped) {
                if (!isGuest())
                    return Interpreter::instance().release(dropped);
                const PyGILState_STATE state = PyGILState_Ensure();
                Py_DecRef(dropped);
                PyGILState_Release(state);
            }};
}

py::module_ runtimeModule(const char* name) {
    return py::module_::import(concat("dltl._runtime.", name).c_str());
}

} // namespace dltl::core
