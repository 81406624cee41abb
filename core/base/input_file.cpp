#include "base/input_file.h"

#include "base/diagnostic.h"
#include "base/text.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QFile>
#include <QFileInfo>
#include <QStringDecoder>

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

namespace dltl::core {
namespace {

std::string systemError() {
    return concat("cannot read the file: ", std::generic_category().message(errno));
}

std::FILE* openForReading(const std::string& path) {
#ifdef _WIN32
    std::FILE* file = _wfopen(QString::fromStdString(path).toStdWString().c_str(), L"rb");
#else
    std::FILE* file = std::fopen(QFile::encodeName(QString::fromStdString(path)).constData(), "rb");
#endif
    if (file == nullptr)
        throw Failure(systemError(), Place{path});
    return file;
}

} // namespace

InputFile::InputFile(std::string path, Job& job) : path_(std::move(path)), job_(job) {
    const std::shared_ptr<std::FILE> file(openForReading(path_),
                                          [](std::FILE* it) { std::fclose(it); });
    source_ = [file](std::span<char> buffer) {
        const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file.get());
        if (std::ferror(file.get()) != 0)
            throw Failure(systemError());
        return count;
    };
    storedBytes_ = QFileInfo(QString::fromStdString(path_)).size();
    job_.beginStage(storedBytes_);
    start(UINT64_MAX);
}

InputFile::InputFile(std::string path, ByteSource source, std::uint64_t archiveBytes, Job& job)
    : path_(std::move(path)), job_(job), source_(std::move(source)) {
    start(archiveBytes);
}

InputFile::~InputFile() = default;

void InputFile::start(std::uint64_t archiveBytes) {
    if (peek(gzipMagic.size()) == gzipMagic)
        gzip_.emplace([this](std::span<char> buffer) { return readStored(buffer); },
                      std::exchange(ahead_, {}), archiveBytes);
}

void InputFile::decode(const std::string& encoding) {
    std::unique_ptr<QStringDecoder> decoder;
    if (!encoding.empty()) {
        decoder = std::make_unique<QStringDecoder>(encoding.c_str());
        if (!decoder->isValid())
            throw Failure(
                concat("the encoding ", cited(encoding),
                       " is unknown; common ones are UTF-8, UTF-16, windows-1252 and ISO-8859-1"));
    }
    if (const auto marked = QStringConverter::encodingForData(peek(4)))
        decoder =
            marked == QStringConverter::Utf8 ? nullptr : std::make_unique<QStringDecoder>(*marked);
    decoder_ = std::move(decoder);
    isConverted_ = decoder_ || !encoding.empty();
    keepAhead(std::exchange(ahead_, {}));
}

void InputFile::keepAhead(std::string_view bytes) {
    if (!decoder_) {
        ahead_ += bytes;
        return;
    }
    ahead_ += QString(decoder_->decode(bytes)).toStdString();
    if (decoder_->hasError())
        throw Failure(concat("the file is not in the encoding ", decoder_->name()), Place{path_});
}

std::string_view InputFile::peek(std::size_t count) {
    for (std::string block(count, '\0'); ahead_.size() < count && block.size() == count;) {
        block.resize(readBytes(block));
        keepAhead(block);
    }
    return std::string_view(ahead_).substr(0, count);
}

std::size_t InputFile::read(std::span<char> buffer) {
    if (decoder_)
        peek(buffer.size());
    const std::size_t count = ahead_.copy(buffer.data(), buffer.size());
    ahead_.erase(0, count);
    return count + (decoder_ ? 0 : readBytes(buffer.subspan(count)));
}

std::size_t InputFile::readStored(std::span<char> buffer) {
    job_.throwIfCancelled();
    const std::size_t count = source_(buffer);
    job_.advance(count);
    return count;
}

std::size_t InputFile::readBytes(std::span<char> buffer) {
    job_.throwIfCancelled();
    try {
        return gzip_ ? gzip_->read(buffer) : readStored(buffer);
    } catch (const Failure& failure) {
        throw Failure(failure.diagnostic(), Place{path_, failure.diagnostic().place.line});
    }
}

std::string InputFile::readAll(std::size_t mostBytes, std::string_view ending) {
    std::string bytes;
    std::string block(std::size_t{1} << 16, '\0');
    for (std::size_t count = block.size(); count == block.size();) {
        count = read(block);
        if (bytes.size() + count > mostBytes || (storedBytes_ > mostBytes && !decoder_))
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
    if (info.isDir()) // Saving a result there does not change the log that it holds.
        return "folder";
    const auto stamp = [](const QFileInfo& it) {
        return concat(it.size(), ' ', it.lastModified().toMSecsSinceEpoch());
    };
    const QFileInfo newestRows(QString::fromStdString(writeAheadLogOf(path)));
    return !info.exists() ? "" : stamp(info) + (newestRows.size() > 0 ? stamp(newestRows) : "");
}

std::string digestOf(std::string_view bytes) {
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex().toStdString();
}

bool isFile(const std::string& path) {
    const QFileInfo info(QString::fromStdString(path));
    return info.exists() && !info.isDir();
}

bool isFolder(const std::string& path) {
    return QFileInfo(QString::fromStdString(path)).isDir();
}

std::string withoutFolder(const std::string& path) {
    return QFileInfo(QString::fromStdString(path)).fileName().toStdString();
}

} // namespace dltl::core
