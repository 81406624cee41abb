// How each program without a window starts, and how it reports wrong usage and failure.
#pragma once

#include "base/allocator.h"
#include "base/diagnostic.h"
#include "base/job.h"
#include "base/text.h"
#include "table/database/database_url.h"

#include <QCommandLineParser>
#include <QCoreApplication>
#include <QRegularExpression>

#include <iostream>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
// windows.h would define macros with names that the programs use.
extern "C" __declspec(dllimport) int __stdcall SetConsoleOutputCP(unsigned codePage);
extern "C" __declspec(dllimport) int __stdcall SetConsoleCP(unsigned codePage);
#endif

namespace dltl {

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

/// The work that a command line asks for. It returns the exit code, or throws a Failure.
using Task = std::function<int()>;

struct Program {
    std::string name;
    void (*describe)(QCommandLineParser&); ///< Adds all flags but --help and --version.
    /// Throws a Failure on wrong usage, as `respell` may. The parser outlives the task.
    Task (*taskOf)(const QCommandLineParser&);
    /// Rewrites what Qt cannot parse.
    QStringList (*respell)(QStringList) = [](QStringList commandLine) { return commandLine; };
    int failureCode = 1;
    std::string endOfHelp;
    bool takesLogUrl = false; ///< For `--log-file`, and keeps its password to itself.
};

/// Taken for a path, such a URL would be quoted in messages.
inline void refuseUrlsWithPassword(const QStringList& commandLine, const Program& program) {
    QString previous;
    for (const QString& argument : commandLine) {
        const bool hasOwnFlag = argument.contains(QRegularExpression("^[\\w-]+="));
        const QString flag = hasOwnFlag ? argument.section('=', 0, 0) : previous;
        if (core::isUrlWithPassword(
                (hasOwnFlag ? argument.section('=', 1) : argument).toStdString()) &&
            !(program.takesLogUrl && flag == "--log-file"))
            throw core::Failure((flag.startsWith('-') ? flag.toStdString() : program.name) +
                                " takes no URL with a password");
        previous = hasOwnFlag ? "" : argument;
    }
}

inline int runConsoleProgram(int argc, char** argv, const Program& program) {
    constexpr int wrongUsage = 2;
    constexpr int interrupted = 130;
    // Under the locale C, newer Qt says at length that it switches to UTF-8, which is what we want.
    const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString&) {});
    const QCoreApplication application(argc, argv);
    qInstallMessageHandler(usual);
#ifdef _WIN32
    constexpr unsigned utf8 = 65001;
    SetConsoleOutputCP(utf8);
    SetConsoleCP(utf8);
    _setmode(_fileno(stdout), _O_BINARY); // So that output is the same bytes on every system.
#endif
    core::keepFreedMemory();
    std::ios::sync_with_stdio(false);

    QCommandLineParser parser;
    program.describe(parser);
    parser.addOptions({{"version", "Show the version."}, {{"h", "help"}, "Show this help."}});
    Task task;
    try {
        const QStringList commandLine = program.respell(QCoreApplication::arguments());
        refuseUrlsWithPassword(commandLine, program);
        if (!parser.parse(commandLine))
            throw core::Failure(parser.errorText().toStdString());
        if (parser.isSet("help"))
            std::cout << parser.helpText().toStdString() << program.endOfHelp;
        else if (parser.isSet("version"))
            std::cout << program.name << " " DLTL_VERSION "\n";
        else
            task = program.taskOf(parser);
        const int code = task ? task() : 0;
        if (task && !std::cout.flush())
            throw core::Failure("cannot write to standard output");
        return code;
    } catch (const core::Failure& failure) {
        std::cerr << failure.diagnostic().render() << '\n';
        if (!task)
            std::cerr << "For usage, run " << program.name << " --help\n";
        return task ? program.failureCode : wrongUsage;
    } catch (const std::bad_alloc&) {
        std::cerr << "Error: out of memory\n";
        return program.failureCode;
    } catch (const core::Cancelled&) {
        std::cerr << "Interrupted.\n";
        return interrupted;
    }
}

} // namespace dltl
