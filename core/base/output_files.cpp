#include "base/output_files.h"

#include "base/diagnostic.h"
#include "base/text.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>

namespace dltl::core {
namespace {

void require(bool succeeded, const QSaveFile& file) {
    if (!succeeded)
        throw Failure(concat("cannot write ", file.fileName().toStdString(), ": ",
                             file.errorString().toStdString()));
}

} // namespace

OutputFiles::OutputFiles() = default;
OutputFiles::~OutputFiles() = default;

void OutputFiles::open(const std::string& path) {
    const QString name = QString::fromStdString(path);
    QDir().mkpath(QFileInfo(name).path()); // If this fails, opening says why.
    QSaveFile& file = *files_.emplace_back(std::make_unique<QSaveFile>(name));
    require(file.open(QIODevice::WriteOnly), file);
}

void OutputFiles::write(std::string_view bytes) {
    QSaveFile& file = *files_.back();
    const auto size = static_cast<qint64>(bytes.size());
    require(file.write(bytes.data(), size) == size, file);
}

std::vector<std::string> OutputFiles::commit() {
    // A full disk must show before the first file is replaced.
    for (const auto& file : files_)
        require(file->flush(), *file);
    std::vector<std::string> paths;
    for (const auto& file : files_) {
        require(file->commit(), *file);
        paths.push_back(file->fileName().toStdString());
    }
    files_.clear();
    return paths;
}

} // namespace dltl::core
