// The bytes of a file: unpacked if it is gzipped, and converted to UTF-8 on request.
#pragma once

#include "base/gzip_stream.h"
#include "base/job.h"

#include <optional>

class QStringDecoder;

namespace dltl::core {

/// Every fault, a truncated archive included, throws a Failure that names the file.
class InputFile {
public:
    /// Reading reports its progress to `job` as a new stage, and stops when that is cancelled.
    InputFile(std::string path, Job& job);
    /// A member of the archive at `path`, whose size is `archiveBytes`. It begins no stage.
    InputFile(std::string path, ByteSource source, std::uint64_t archiveBytes, Job& job);
    ~InputFile();

    const std::string& path() const { return path_; }

    /// Before the first `read`: converts from the encoding that a byte order mark shows or,
    /// without one, from this, unless it is empty.
    void decode(const std::string& encoding);
    /// Whether the bytes are known to be UTF-8, whatever they declare.
    bool isConverted() const { return isConverted_; }

    /// What the next `read` of so many bytes will give.
    std::string_view peek(std::size_t count);
    /// Fills the buffer, and returns how much of it: less than all only at the end of the file.
    std::size_t read(std::span<char> buffer);
    /// The rest of the file. If that is more than `mostBytes`, `ending` ends the error's message.
    std::string readAll(std::size_t mostBytes, std::string_view ending = "for its kind");

private:
    void start(std::uint64_t archiveBytes);
    std::size_t readStored(std::span<char> buffer);
    std::size_t readBytes(std::span<char> buffer);
    void keepAhead(std::string_view bytes);

    std::string path_;
    Job& job_;
    ByteSource source_;
    std::uint64_t storedBytes_ = 0; ///< 0 if that is not known.
    std::optional<GzipStream> gzip_;
    std::unique_ptr<QStringDecoder> decoder_;
    bool isConverted_ = false;
    std::string ahead_; ///< Not yet handed out.
};

/// All of a file, or a Failure if it is larger than `mostBytes`.
std::string readSmallFile(const std::string& path, std::size_t mostBytes);

/// Differs once the file has been changed, made or removed.
std::string stampOf(const std::string& path);
/// Where SQLite may keep the newest rows of a database.
inline std::string writeAheadLogOf(const std::string& path) {
    return path + "-wal";
}

/// SHA-256, in hexadecimal.
std::string digestOf(std::string_view bytes);

bool isFile(const std::string& path);
bool isFolder(const std::string& path);
/// The last part of the path.
std::string withoutFolder(const std::string& path);

} // namespace dltl::core
