// Runs the real dltl-mc, and the programs beside it.
#pragma once

#include "support/fixtures.h"

namespace dltl::test {

struct ConsoleRun {
    int exitCode = -1; ///< -1 after a crash.
    std::string out;   ///< With the seconds cut from result lines.
    std::string err;
};

enum class Streams { Apart, Merged };

const char* consolePath();

ConsoleRun runConsole(const Folder& folder, const std::vector<std::string>& arguments,
                      std::string_view input = {}, Streams streams = Streams::Apart);

/// Another of our programs. Its output is left as it is.
ConsoleRun runProgram(const char* name, const Folder& folder,
                      const std::vector<std::string>& arguments, std::string_view input = {},
                      Streams streams = Streams::Apart);

std::vector<std::string> wordsOf(const QStringList& arguments);

/// What follows the first banner, or all of it if there is none.
std::string afterBanner(const std::string& output);

} // namespace dltl::test
