#include "base/input_file.h"

#include "base/diagnostic.h"
#include "base/text.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QFile>
#include <QFileInfo>
#include <QStringDecoder>

#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

namespace dltl::core {
namespace {

gzFile openFile(const QString& path) {
#ifdef _WIN32
    return gzopen_w(path.toStdWString().c_str(), "rb");
#else
    return gzopen(QFile::encodeName(path).constData(), "rb");
#endif
}

std::string systemError() {
    return concat("cannot read the file: ", std::generic_category().message(errno));
}

} // namespace

InputFile::InputFile(std::string path, Job& job, const std::string& encoding)
    : path_(std::move(path)), job_(job), file_(openFile(QString::fromStdString(path_)), gzclose) {
    if (!file_)
        throw Failure(systemError(), Place{path_});
    gzbuffer(file_.get(), 64U << 10);
    job_.beginStage(QFileInfo(QString::fromStdString(path_)).size());
    if (encoding.empty())
        return;
    decoder_ = std::make_unique<QStringDecoder>(encoding.c_str());
    if (!decoder_->isValid())
        throw Failure(
            concat("the encoding ", cited(encoding),
                   " is unknown; common ones are UTF-8, UTF-16, windows-1252 and ISO-8859-1"));
}

InputFile::~InputFile() = default;

std::size_t InputFile::read(std::span<char> buffer) {
    if (!decoder_)
        return readBytes(buffer);
    for (std::size_t count = 1; decoded_.size() < buffer.size() && count > 0;) {
        count = readBytes(buffer);
        decoded_ += QString(decoder_->decode(QByteArrayView(buffer.first(count)))).toStdString();
        if (decoder_->hasError())
            throw Failure(concat("the file is not in the encoding ", decoder_->name()),
                          Place{path_});
    }
    const std::size_t count = decoded_.copy(buffer.data(), buffer.size());
    decoded_.erase(0, count);
    return count;
}

std::size_t InputFile::readBytes(std::span<char> buffer) {
    job_.throwIfCancelled();
    const int count = gzread(file_.get(), buffer.data(), static_cast<unsigned>(buffer.size()));
    if (count > 0 && gzdirect(file_.get()) == 0)
        linesUnpacked_ += std::count(buffer.data(), buffer.data() + count, '\n');
    int status = Z_OK;
    gzerror(file_.get(), &status);
    if (status == Z_ERRNO)
        throw Failure(systemError(), Place{path_});
    if (status == Z_BUF_ERROR)
        throw Failure("the gzip file is truncated: it ends before its data does",
                      Place{path_, linesUnpacked_ + 1});
    if (status != Z_OK)
        throw Failure("the gzip file is corrupt", Place{path_});

    if (const std::int64_t offset = gzoffset(file_.get()); offset > bytesReported_)
        job_.advance(offset - std::exchange(bytesReported_, offset));
    return count;
}

std::string InputFile::readAll(std::size_t mostBytes, std::string_view ending) {
    std::string bytes;
    std::string block(std::size_t{1} << 16, '\0');
    for (std::size_t count = block.size(); count == block.size();) {
        count = read(block);
        if (bytes.size() + count > mostBytes)
            throw Failure(
                concat("this file is larger than the limit of ", mostBytes >> 20, " MB ", ending),
                Place{path_});
        bytes.append(block, 0, count);
    }
    return bytes;
}

std::string readSmallFile(const std::string& path, std::size_t mostBytes) {
    Job job;
    return InputFile(path, job).readAll(mostBytes);
}

std::string stampOf(const std::string& path) {
    const QFileInfo info(QString::fromStdString(path));
    return info.exists() ? concat(info.size(), ' ', info.lastModified().toMSecsSinceEpoch()) : "";
}

std::string digestOf(std::string_view bytes) {
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex().toStdString();
}

bool isFile(const std::string& path) {
    const QFileInfo info(QString::fromStdString(path));
    return info.exists() && !info.isDir();
}

} // namespace dltl::core
