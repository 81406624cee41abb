#include "base/allocator.h"
#include "console.h"
#include "presenter.h"

#include <QCoreApplication>

#include <ios>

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
    // Under the locale C, newer Qt says at length that it switches to UTF-8, which is what we want.
    const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString&) {});
    const QCoreApplication application(argc, argv);
    qInstallMessageHandler(usual);
    dltl::core::keepFreedMemory();
    std::ios::sync_with_stdio(false);
    return static_cast<int>(run(QCoreApplication::arguments()));
}
