// The bytes of a file: unpacked if it is gzipped, and converted to UTF-8 if an encoding is named.
#pragma once

#include "base/job.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

struct gzFile_s;
class QStringDecoder;

namespace dltl::core {

/// Every fault, a truncated archive included, throws a Failure that names the file.
class InputFile {
public:
    /// Reading reports its progress to `job`, and stops when that is cancelled.
    InputFile(std::string path, Job& job, const std::string& encoding = {});
    ~InputFile();

    const std::string& path() const { return path_; }

    /// Fills the buffer, and returns how much of it: less than all only at the end of the file.
    std::size_t read(std::span<char> buffer);
    /// The rest of the file. If that is more than `mostBytes`, `ending` ends the error's message.
    std::string readAll(std::size_t mostBytes, std::string_view ending = "for its kind");

private:
    std::size_t readBytes(std::span<char> buffer);
    std::string path_;
    Job& job_;
    std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file_;
    std::int64_t bytesReported_ = 0;
    std::size_t linesUnpacked_ = 0;
    std::unique_ptr<QStringDecoder> decoder_;
    std::string decoded_; ///< Not yet handed out.
};

/// All of a file, or a Failure if it is larger than `mostBytes`.
std::string readSmallFile(const std::string& path, std::size_t mostBytes);

/// Differs once the file has been changed, made or removed.
std::string stampOf(const std::string& path);

/// SHA-256, in hexadecimal.
std::string digestOf(std::string_view bytes);

bool isFile(const std::string& path);

} // namespace dltl::core
