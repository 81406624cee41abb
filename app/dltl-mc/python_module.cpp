// dltl._console: the console inside a running Python, since a wheel may not link to Python's
// library.
#include "python/handle.h" // Python.h comes first.

#include "console.h"
#include "line_editor.h"

#include <pybind11/stl.h>

#include <QCoreApplication>

#include <csignal>

namespace dltl::console {
namespace {

/// Ctrl-C ends the process, as it does the program's. At the prompt it stops only the statement,
/// and then must reach any Python code that this is running.
void handOverInterrupts() {
    py::module_::import("signal").attr("signal")(SIGINT,
                                                 py::cpp_function([](const py::args& /*unused*/) {
                                                     if (!LineEditor::hasCancelled())
                                                         return;
                                                     PyErr_SetNone(PyExc_KeyboardInterrupt);
                                                     throw py::error_already_set();
                                                 }));
    PyOS_setsig(SIGINT, SIG_DFL);
    LineEditor::alsoOnInterrupt = PyErr_SetInterrupt;
}

int runInsidePython(std::vector<std::string> words, const std::string& plugins) {
    handOverInterrupts();
    QCoreApplication::addLibraryPath(QString::fromStdString(plugins));
    std::vector<char*> argv;
    argv.reserve(words.size() + 1);
    for (std::string& word : words)
        argv.push_back(word.data());
    argv.push_back(nullptr);
    const py::gil_scoped_release unlocked;
    return runConsole(static_cast<int>(words.size()), argv.data());
}

} // namespace
} // namespace dltl::console

PYBIND11_MODULE(_console, module) {
    module.def("run", dltl::console::runInsidePython);
}
