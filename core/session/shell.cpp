#include "session/shell.h"

#include <QProcess>

namespace dltl::core {

std::string ShellResult::fault() const {
    if (exitCode < 0)
        return "the shell command did not finish";
    return exitCode == 0 ? "" : "the shell command exited with " + std::to_string(exitCode);
}

ShellResult runShell(const std::string& command, const ShellOptions& options, const Job& job) {
    QProcess process;
#ifdef _WIN32
    process.setProgram(qEnvironmentVariable("COMSPEC", QStringLiteral("cmd.exe")));
    process.setNativeArguments(QStringLiteral("/c ") + QString::fromStdString(command));
#else
    process.setProgram(QStringLiteral("/bin/sh"));
    process.setArguments({QStringLiteral("-c"), QString::fromStdString(command)});
#endif
    process.setProcessChannelMode(options.capturesErrors   ? QProcess::MergedChannels
                                  : options.capturesOutput ? QProcess::ForwardedErrorChannel
                                                           : QProcess::ForwardedChannels);
    if (options.sharesInput)
        process.setInputChannelMode(QProcess::ForwardedInputChannel);
    else
        process.setStandardInputFile(QProcess::nullDevice());

    constexpr int pollMilliseconds = 50;
    process.start();
    const bool started = process.waitForStarted(-1);
    while (process.state() != QProcess::NotRunning && !process.waitForFinished(pollMilliseconds))
        if (job.isCancelled())
            process.kill();
    if (!started)
        return {-1};
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            options.capturesOutput ? process.readAllStandardOutput().toStdString() : ""};
}

} // namespace dltl::core
