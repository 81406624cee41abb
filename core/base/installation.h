// Where the files that come with the programs are, whether installed or in a build folder.
#pragma once

#include <string>

namespace dltl::core {

std::string examplesFolder();

/// The folder that holds the Python package `dltl`.
std::string pythonPackagesFolder();

// Packages for Windows and macOS bring their own Python and Graphviz. Elsewhere these are empty.

std::string bundledPythonHome();
/// The `dot` that goes with them is beside the programs.
std::string bundledGraphvizPlugins();

} // namespace dltl::core
