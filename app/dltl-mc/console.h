#pragma once

namespace dltl::console {

/// All of dltl-mc, which is a program and also a module of Python. Returns the exit code.
int runConsole(int argc, char** argv);

} // namespace dltl::console
