// The parts of dltl._native, which _native.pyi describes. Each has a file of its own.
#pragma once

#include "base/diagnostic.h"
#include "python/handle.h"

namespace dltl::core {

void defineFaults(py::module_& module);
void defineFrame(py::module_& module);
void defineLog(py::module_& module);
void defineSession(py::module_& module);
void defineCheck(py::module_& module);

/// With its place, and with keywords where the console would name flags.
std::string textForPython(Diagnostic diagnostic);

} // namespace dltl::core
