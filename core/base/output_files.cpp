#include "base/output_files.h"

#include "base/diagnostic.h"
#include "base/text.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>

#include <zlib.h>

#include <array>
#include <system_error>

#ifndef _WIN32
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace dltl::core {
namespace {

void require(bool succeeded, const QSaveFile& file) {
    if (succeeded)
        return;
    // When a disk fills up in the middle of a write, Qt keeps no reason.
    const std::string cause = std::generic_category().message(errno);
    const bool isKnown = file.errorString() != QFile().errorString();
    throw Failure(concat("cannot write ", file.fileName().toStdString(), ": ",
                         isKnown ? file.errorString().toStdString() : cause));
}

/// Whether a file that is made in the folder belongs to the folder's group.
bool getsGroupOf([[maybe_unused]] const QFileInfo& folder) {
#ifdef _WIN32
    return true;
#else
    struct stat status {};
    return folder.groupId() == getegid() ||
           (stat(QFile::encodeName(folder.filePath()).constData(), &status) == 0 &&
            (status.st_mode & S_ISGID) != 0);
#endif
}

/// Those that the file must not have.
QFile::Permissions withheldPermissions(const OutputPolicy& policy, const QFileInfo& folder) {
    constexpr auto group = QFile::ReadGroup | QFile::WriteGroup | QFile::ExeGroup;
    constexpr auto others = QFile::ReadOther | QFile::WriteOther | QFile::ExeOther;
    if (policy.isPrivate)
        return group | others;
    QFile::Permissions withheld;
    for (const std::string& path : policy.sources) {
        const QFileInfo source(QString::fromStdString(path));
        if (path.empty() || source.permission(QFile::ReadOther))
            continue;
        const bool keepsGroup = source.permission(QFile::ReadGroup) &&
                                source.groupId() == folder.groupId() && getsGroupOf(folder);
        withheld |= keepsGroup ? others : group | others;
    }
    return withheld;
}

} // namespace

OutputFiles::OutputFiles(OutputPolicy policy) : policy_(std::move(policy)) {}
OutputFiles::~OutputFiles() = default;

void OutputFiles::open(const std::string& path, bool isGzipped) {
    if (packer_)
        pack({}, true);
    const QString name = QString::fromStdString(path);
    if (const QFileInfo old(name); old.exists() && !old.isFile() && !old.isDir())
        throw Failure(
            concat("cannot write ", path, ": it is a device or a pipe, and would be replaced"));
    if (const QFileInfo old(name);
        policy_.existing == ExistingFile::Refuse && (old.exists() || old.isSymLink()))
        throw Failure(concat("cannot write ", path, ": it exists, and safe mode replaces no file"));
    QDir().mkpath(QFileInfo(name).path()); // If this fails, opening says why.
    QSaveFile& file = *files_.emplace_back(std::make_unique<QSaveFile>(name));
    require(file.open(QIODevice::WriteOnly), file);
    // A file system without permissions refuses this, and has none to protect the source with.
    if (const auto withheld = withheldPermissions(policy_, QFileInfo(QFileInfo(name).path())))
        file.setPermissions(file.permissions() & ~withheld);
    if (!isGzipped)
        return;
    packer_.reset(new z_stream{}, [](z_stream* stream) {
        deflateEnd(stream);
        delete stream;
    });
    constexpr int withGzipHeader = MAX_WBITS + 16;
    if (deflateInit2(packer_.get(), Z_DEFAULT_COMPRESSION, Z_DEFLATED, withGzipHeader,
                     MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
}

void OutputFiles::write(std::string_view bytes) {
    packer_ ? pack(bytes, false) : writeBytes(bytes);
}

void OutputFiles::pack(std::string_view bytes, bool isLast) {
    std::array<char, 16 << 10> packed;
    packer_->next_in = reinterpret_cast<const Bytef*>(bytes.data());
    packer_->avail_in = static_cast<uInt>(bytes.size());
    do {
        packer_->next_out = reinterpret_cast<Bytef*>(packed.data());
        packer_->avail_out = packed.size();
        deflate(packer_.get(), isLast ? Z_FINISH : Z_NO_FLUSH);
        writeBytes({packed.data(), packed.size() - packer_->avail_out});
    } while (packer_->avail_out == 0);
    if (isLast)
        packer_.reset();
}

void OutputFiles::writeBytes(std::string_view bytes) {
    QSaveFile& file = *files_.back();
    const auto size = static_cast<qint64>(bytes.size());
    require(file.write(bytes.data(), size) == size, file);
}

std::vector<std::string> OutputFiles::commit() {
    if (packer_)
        pack({}, true);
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

void writeFile(const std::string& path, std::string_view bytes, OutputPolicy policy) {
    OutputFiles file(std::move(policy));
    file.open(path);
    file.write(bytes);
    file.commit();
}

void createEmptyFile(const std::string& path, const OutputPolicy& policy) {
    QFile file(QString::fromStdString(path));
    if (file.open(QIODevice::WriteOnly | QIODevice::NewOnly))
        file.setPermissions(file.permissions() &
                            ~withheldPermissions(policy, QFileInfo(QFileInfo(file).path())));
    else if (!file.exists())
        throw Failure(concat("cannot write ", path, ": ", file.errorString().toStdString()));
}

void makePrivateFolder(const std::string& path) {
    QDir().mkpath(QString::fromStdString(path));
    QFile::setPermissions(QString::fromStdString(path),
                          QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

} // namespace dltl::core
