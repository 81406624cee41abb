// How each program without a window starts.
#pragma once

#include "base/allocator.h"
#include "base/diagnostic.h"
#include "base/text.h"

#include <QCommandLineParser>
#include <QCoreApplication>

#include <iostream>

#ifdef _WIN32
// windows.h would define macros with names that the programs use.
extern "C" __declspec(dllimport) int __stdcall SetConsoleOutputCP(unsigned codePage);
#endif

namespace dltl {

inline QList<QCommandLineOption> standardFlags() {
    return {{"version", "Show the version."}, {{"h", "help"}, "Show this help."}};
}

/// Throws a Failure unless the option's value is a whole number from `lowest` up.
inline std::uint64_t wholeNumberOf(const QCommandLineParser& parser, const QString& option,
                                   std::uint64_t lowest) {
    bool isNumber = false;
    const qulonglong value = parser.value(option).toULongLong(&isNumber);
    if (!isNumber || value < lowest)
        throw core::Failure(core::concat(option.size() > 1 ? "--" : "-", option.toStdString(),
                                         " takes a whole number from ", lowest, " up"));
    return value;
}

inline void refuseAny(const QCommandLineParser& parser, const QStringList& options,
                      const char* reason) {
    for (const QString& option : options)
        if (parser.isSet(option))
            throw core::Failure(core::concat("--", option.toStdString(), reason));
}

/// With a program's name, it points to that program's help.
inline void reportFailure(const core::Failure& failure, std::string_view misused = {}) {
    std::cerr << failure.diagnostic().render() << '\n';
    if (!misused.empty())
        std::cerr << "For usage, run " << misused << " --help\n";
}

/// Parses the command line, and answers --help and --version. Throws a Failure on wrong usage.
inline bool answersForItself(QCommandLineParser& parser, const QStringList& commandLine,
                             const std::string& name) {
    if (!parser.parse(commandLine))
        throw core::Failure(parser.errorText().toStdString());
    if (parser.isSet("help"))
        std::cout << parser.helpText().toStdString();
    else if (parser.isSet("version"))
        std::cout << name << " " DLTL_VERSION "\n";
    return parser.isSet("help") || parser.isSet("version");
}

/// Returns the exit code that `run` makes of the command line.
template <typename Run>
int runConsoleProgram(int argc, char** argv, const Run& run) {
    // Under the locale C, newer Qt says at length that it switches to UTF-8, which is what we want.
    const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString&) {});
    const QCoreApplication application(argc, argv);
    qInstallMessageHandler(usual);
#ifdef _WIN32
    constexpr unsigned utf8 = 65001;
    SetConsoleOutputCP(utf8);
#endif
    core::keepFreedMemory();
    std::ios::sync_with_stdio(false);
    return static_cast<int>(run(QCoreApplication::arguments()));
}

} // namespace dltl
