#include "common/program.h"
#include "console.h"
#include "presenter.h"

namespace {

using dltl::console::ExitCode;
using dltl::console::print;

ExitCode run(const QStringList& commandLine) {
    dltl::console::Arguments arguments;
    try {
        arguments = dltl::console::parseArguments(commandLine);
    } catch (const dltl::core::Failure& failure) {
        print(stderr, failure.diagnostic().render() + "\nFor usage, run dltl-mc --help\n");
        return ExitCode::WrongUsage;
    }
    if (!arguments.answer.empty()) {
        print(stdout, arguments.answer);
        return ExitCode::Done;
    }
    try {
        return dltl::console::runConsole(arguments);
    } catch (const dltl::core::Failure& failure) {
        print(stderr, failure.diagnostic().render() + '\n');
    } catch (const std::bad_alloc&) {
        print(stderr, "Error: out of memory\n");
    }
    return ExitCode::UnreadableFile;
}

} // namespace

int main(int argc, char* argv[]) {
    return dltl::runConsoleProgram(argc, argv, run);
}
