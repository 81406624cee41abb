// How each program without a window starts.
#pragma once

#include "base/allocator.h"

#include <QCoreApplication>

#include <ios>

namespace dltl {

/// Returns the exit code that `run` makes of the command line.
template <typename Run>
int runConsoleProgram(int argc, char** argv, const Run& run) {
    // Under the locale C, newer Qt says at length that it switches to UTF-8, which is what we want.
    const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString&) {});
    const QCoreApplication application(argc, argv);
    qInstallMessageHandler(usual);
    core::keepFreedMemory();
    std::ios::sync_with_stdio(false);
    return static_cast<int>(run(QCoreApplication::arguments()));
}

} // namespace dltl
