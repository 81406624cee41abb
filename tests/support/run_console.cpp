#include "support/run_console.h"

#include <QProcess>
#include <QRegularExpression>

namespace dltl::test {

const char* consolePath() {
    return DLTL_MC;
}

ConsoleRun runConsole(const Folder& folder, const std::vector<std::string>& arguments,
                      std::string_view input, Streams streams) {
    QStringList words;
    for (const std::string& argument : arguments)
        words += QString::fromStdString(argument);
    QProcess process;
    process.setWorkingDirectory(QString::fromStdString(folder.path()));
    if (streams == Streams::Merged)
        process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(consolePath(), words);
    process.write(QByteArray::fromStdString(std::string(input)));
    process.closeWriteChannel();
    const bool exited =
        process.waitForFinished(300'000) && process.exitStatus() == QProcess::NormalExit;

    static const QRegularExpression seconds(R"((\d+,\d+,\d+\.\d+),\d+\.\d\d?$)",
                                            QRegularExpression::MultilineOption);
    return {
        exited ? process.exitCode() : -1,
        QString::fromUtf8(process.readAllStandardOutput()).replace(seconds, "\\1").toStdString(),
        streams == Streams::Merged ? "" : process.readAllStandardError().toStdString()};
}

std::string afterBanner(const std::string& output) {
    const std::string rule = std::string(40, '-') + '\n';
    const std::size_t first = output.find(rule);
    return first == std::string::npos ? output
                                      : output.substr(output.find(rule, first + 1) + rule.size());
}

} // namespace dltl::test
