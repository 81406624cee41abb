#include "support/fixtures.h"

#include "base/text.h"
#include "log/import/load.h"

#include <QDir>
#include <QFile>
#include <QProcess>

namespace dltl::test {

Folder::Folder() : folder_(QDir::temp().filePath("dltl tést-XXXXXX")) {}

std::string Folder::path(std::string_view name) const {
    return core::concat(folder_.path().toStdString(), '/', name);
}

std::string Folder::write(std::string_view name, std::string_view content) const {
    QFile file(QString::fromStdString(path(name)));
    if (!file.open(QIODevice::WriteOnly) ||
        file.write(content.data(), static_cast<qint64>(content.size())) < 0)
        qFatal("cannot write %s", path(name).c_str());
    return path(name);
}

std::string Folder::read(std::string_view name) const {
    return readFile(path(name));
}

QString Folder::makeEnvironment(std::string_view source) const {
    QString environment = QString::fromStdString(path("env"));
    if (QProcess::execute(DLTL_PYTHON_EXECUTABLE, {"-m", "venv", "--without-pip", environment}) !=
        0)
        qFatal("Python made no environment");
    const QString version = QDir(environment + "/lib").entryList({"python*"}).at(0);
    write("env/lib/" + version.toStdString() + "/site-packages/installed.py", source);
    return environment;
}

QStringList Folder::entries() const {
    return QDir(folder_.path()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot | QDir::Hidden);
}

std::string readFile(const std::string& path) {
    QFile file(QString::fromStdString(path));
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "(no file " + path + ")";
}

std::string sourcePath(std::string_view relative) {
    return core::concat(DLTL_SOURCE_DIR "/", relative);
}

std::string sharedPath(std::string_view relative) {
    const QString folder = qEnvironmentVariable("DLTL_SHARED_DIR", DLTL_SOURCE_DIR "/../shared");
    return core::concat(folder.toStdString(), '/', relative);
}

bool hasSharedData() {
    return QFile::exists(QString::fromStdString(sharedPath("reference")));
}

std::shared_ptr<const core::EventLog> logFrom(std::string_view text, const char* name) {
    core::Job job;
    return core::loadLog(Folder().write(name, text), {}, job).log;
}

core::Diagnostic failureOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const core::Failure& failure) {
        return failure.diagnostic();
    }
    return {};
}

std::string repeated(std::string_view text, std::size_t times) {
    std::string out;
    for (std::size_t i = 0; i < times; ++i)
        out += text;
    return out;
}

QString unlessItContains(std::string_view text, std::string_view part) {
    if (text.find(part) != std::string_view::npos)
        return {};
    return QString::fromStdString(core::concat("no <", part, "> in <", text.substr(0, 1'000), ">"));
}

} // namespace dltl::test
