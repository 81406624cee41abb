// Python's objects, for code that does not always hold Python's lock.
#pragma once

#include <pybind11/pybind11.h>

#include <memory>

namespace py = pybind11;

namespace dltl::core {

/// May be copied and dropped on any thread. Using the object takes the lock.
using Handle = std::shared_ptr<PyObject>;

Handle keep(py::object object);

/// A module of the package `dltl._runtime`, which does what is easier said in Python.
py::module_ runtimeModule(const char* name);

} // namespace dltl::core
