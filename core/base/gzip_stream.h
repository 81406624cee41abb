// Unpacks gzip. zlib's own file functions would pass over whatever follows the last member.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>

struct z_stream_s;

namespace dltl::core {

/// Fills the buffer, and returns how much of it: less than all only at the end.
using ByteSource = std::function<std::size_t(std::span<char>)>;

inline constexpr std::string_view gzipMagic = "\x1F\x8B";

/// Throws a Failure if so much is more than the limit for an archive of that size.
void checkUnpackedSize(std::uint64_t unpacked, std::uint64_t packed);

class GzipStream {
public:
    /// `start` has been taken from the source already. If the source is itself unpacked from an
    /// archive, that has `mostPacked` bytes.
    GzipStream(ByteSource source, std::string start, std::uint64_t mostPacked);
    ~GzipStream();

    /// As for a ByteSource. Throws a Failure that has no file.
    std::size_t read(std::span<char> buffer);

private:
    bool hasInput();

    ByteSource source_;
    std::string input_;
    std::unique_ptr<z_stream_s> stream_;
    std::uint64_t mostPacked_;
    std::uint64_t packed_ = 0;
    std::uint64_t unpacked_ = 0;
    std::size_t lines_ = 0;
    bool isBetweenMembers_ = false;
};

} // namespace dltl::core
