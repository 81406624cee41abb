#include "base/gzip_stream.h"

#include "base/diagnostic.h"
#include "base/limits.h"

#include <zlib.h>

#include <algorithm>

namespace dltl::core {

void checkUnpackedSize(std::uint64_t unpacked, std::uint64_t packed) {
    if (unpacked > limits::freelyUnpackedBytes && unpacked / limits::unpackingRatio > packed)
        throw Failure(concat("the file unpacks to more than the limit of ", limits::unpackingRatio,
                             " times its size; if you trust it, unpack it or save it as CSV"));
}

GzipStream::GzipStream(ByteSource source, std::string start, std::uint64_t mostPacked)
    : source_(std::move(source)), input_(std::move(start)), stream_(std::make_unique<z_stream>()),
      mostPacked_(mostPacked), packed_(input_.size()) {
    constexpr int onlyGzip = 16;
    stream_->next_in = reinterpret_cast<const Bytef*>(input_.data());
    stream_->avail_in = static_cast<uInt>(input_.size());
    if (inflateInit2(stream_.get(), MAX_WBITS + onlyGzip) != Z_OK)
        throw std::bad_alloc();
}

GzipStream::~GzipStream() {
    inflateEnd(stream_.get());
}

bool GzipStream::hasInput() {
    if (stream_->avail_in == 0) {
        input_.resize(std::size_t{64} << 10);
        stream_->avail_in = static_cast<uInt>(source_(input_));
        stream_->next_in = reinterpret_cast<const Bytef*>(input_.data());
        packed_ += stream_->avail_in;
    }
    return stream_->avail_in > 0;
}

std::size_t GzipStream::read(std::span<char> buffer) {
    std::size_t filled = 0;
    while (filled < buffer.size()) {
        const bool hasMore = hasInput();
        if (isBetweenMembers_ && !hasMore)
            break;
        if (isBetweenMembers_ && *stream_->next_in != static_cast<Bytef>(gzipMagic[0]))
            throw Failure("the gzip file has other bytes after its end, which may be further "
                          "events; pack the whole log again",
                          Place{.line = lines_ + 1});
        stream_->next_out = reinterpret_cast<Bytef*>(buffer.data() + filled);
        stream_->avail_out = static_cast<uInt>(buffer.size() - filled);
        const int status = inflate(stream_.get(), Z_NO_FLUSH);
        const std::size_t end = buffer.size() - stream_->avail_out;
        lines_ += std::count(buffer.data() + filled, buffer.data() + end, '\n');
        filled = end;
        isBetweenMembers_ = status == Z_STREAM_END;
        if (isBetweenMembers_)
            inflateReset(stream_.get());
        else if (status == Z_BUF_ERROR)
            throw Failure("the gzip file is truncated: it ends before its data does",
                          Place{.line = lines_ + 1});
        else if (status == Z_MEM_ERROR)
            throw std::bad_alloc();
        else if (status != Z_OK)
            throw Failure("the gzip file is corrupt");
    }
    checkUnpackedSize(unpacked_ += filled, std::min(packed_, mostPacked_));
    return filled;
}

} // namespace dltl::core
