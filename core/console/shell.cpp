#include "console/shell.h"

#include <QDir>
#include <QElapsedTimer>
#include <QProcess>

#ifndef _WIN32
#include <csignal>
#include <unistd.h>
#endif

namespace dltl::core {
namespace {

void endChildrenOf(const QProcess& process) {
#ifdef _WIN32
    QProcess::execute("taskkill", {"/T", "/F", "/PID", QString::number(process.processId())});
#else
    const auto leader = static_cast<pid_t>(process.processId());
    ::kill(-leader, SIGKILL);
    // A wrapper such as `timeout` starts a group of its own, within the same session.
    for (const QString& name : QDir("/proc").entryList(QDir::Dirs))
        if (const pid_t other = name.toInt(); other > 0 && ::getsid(other) == leader)
            ::kill(other, SIGKILL);
#endif
}

} // namespace

std::string ShellResult::fault() const {
    if (exitCode < 0)
        return "the shell command did not finish";
    return exitCode == 0 ? "" : "the shell command exited with " + std::to_string(exitCode);
}

ShellResult runShell(const std::string& command, const ShellOptions& options, const Job& job) {
    QProcess process;
#ifdef _WIN32
    process.setProgram(qEnvironmentVariable("COMSPEC", QStringLiteral("cmd.exe")));
    // With /s, cmd.exe takes off just the outer quotes, and leaves those of the command.
    process.setNativeArguments("/d /s /c \"" + QString::fromStdString(command) + '"');
#else
    process.setProgram(QStringLiteral("/bin/sh"));
    process.setArguments({QStringLiteral("-c"), QString::fromStdString(command)});
    if (options.isApart)
        process.setChildProcessModifier([] { ::setsid(); });
#endif
    process.setProcessChannelMode(options.capturesErrors   ? QProcess::MergedChannels
                                  : options.capturesOutput ? QProcess::ForwardedErrorChannel
                                                           : QProcess::ForwardedChannels);
    if (options.sharesInput)
        process.setInputChannelMode(QProcess::ForwardedInputChannel);
    else
        process.setStandardInputFile(QProcess::nullDevice());

    constexpr int pollMilliseconds = 50;
    QElapsedTimer clock;
    clock.start();
    process.start();
    if (!process.waitForStarted(-1))
        return {-1};
    ShellResult result;
    for (bool isRunning = true; isRunning;) {
        process.waitForFinished(pollMilliseconds);
        isRunning = process.state() != QProcess::NotRunning;
        if (options.capturesOutput)
            result.output += process.readAllStandardOutput().toStdString();
        if (result.output.size() > options.keptBytes)
            result.output.erase(0, result.output.size() - options.keptBytes);
        const bool isLate =
            options.timeLimit > 0 && static_cast<double>(clock.elapsed()) > 1e3 * options.timeLimit;
        if (!isRunning || !(isLate || job.isCancelled()))
            continue;
        result.hasTimedOut = isLate;
        if (options.isApart)
            endChildrenOf(process);
        process.kill();
    }
    result.exitCode = process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
    return result;
}

} // namespace dltl::core
