#include "support/run_console.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>

namespace dltl::test {
namespace {

std::string textOf(const QByteArray& output) {
#ifdef _WIN32
    return QByteArray(output).replace("\r\n", "\n").toStdString();
#else
    return output.toStdString();
#endif
}

} // namespace

const char* consolePath() {
    return DLTL_MC;
}

ConsoleRun runProgram(const char* name, const Folder& folder,
                      const std::vector<std::string>& arguments, std::string_view input,
                      Streams streams) {
    QStringList words;
    for (const std::string& argument : arguments)
        words += QString::fromStdString(argument);
    QProcess process;
    process.setWorkingDirectory(QString::fromStdString(folder.path()));
    if (streams == Streams::Merged)
        process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(QFileInfo(consolePath()).dir().filePath(name), words);
    process.write(QByteArray::fromStdString(std::string(input)));
    process.closeWriteChannel();
    const bool exited =
        process.waitForFinished(300'000) && process.exitStatus() == QProcess::NormalExit;

    return {exited ? process.exitCode() : -1, textOf(process.readAllStandardOutput()),
            streams == Streams::Merged ? "" : textOf(process.readAllStandardError())};
}

ConsoleRun runConsole(const Folder& folder, const std::vector<std::string>& arguments,
                      std::string_view input, Streams streams) {
    static const QRegularExpression seconds(
        R"((\d+,\d+,\d+\.\d+),\d+\.\d\d?(?=(,\d+){5},[\d.]*$|$))",
        QRegularExpression::MultilineOption);
    ConsoleRun run = runProgram("dltl-mc", folder, arguments, input, streams);
    run.out = QString::fromStdString(run.out).replace(seconds, "\\1").toStdString();
    return run;
}

std::vector<std::string> wordsOf(const QStringList& arguments) {
    std::vector<std::string> words;
    for (const QString& argument : arguments)
        words.push_back(argument.toStdString());
    return words;
}

std::string afterBanner(const std::string& output) {
    const std::string rule = std::string(40, '-') + '\n';
    const std::size_t first = output.find(rule);
    return first == std::string::npos ? output
                                      : output.substr(output.find(rule, first + 1) + rule.size());
}

} // namespace dltl::test
