#include "table/zip_archive.h"

#include "base/diagnostic.h"
#include "base/limits.h"
#include "base/text.h"

#include <QFile>
#include <QFileInfo>

#include <zip.h>

#include <algorithm>
#include <utility>

namespace dltl::core {
namespace {

Failure zipFailure(int code) {
    if (code == ZIP_ER_NOPASSWD || code == ZIP_ER_WRONGPASSWD || code == ZIP_ER_ENCRNOTSUPP)
        return Failure("this zip is protected by a password; unpack it first");
    if (code == ZIP_ER_COMPNOTSUPP)
        return Failure(
            "this zip is packed by a method that is not read, such as Deflate64; unpack it first");
    if (code == ZIP_ER_MEMORY)
        throw std::bad_alloc();
    return Failure("this zip or workbook is damaged or truncated; copy or export it again");
}

/// Whether the file at the path is the zip itself, and not a pipe or a gzip of it.
bool isZipOnDisk(const std::string& path) {
    QFile file(QString::fromStdString(path));
    return QFileInfo(file).isFile() && file.open(QIODevice::ReadOnly) && file.read(2) == "PK";
}

} // namespace

ZipArchive::ZipArchive(InputFile& file, const ZipArchive* outer)
    : path_(file.path()), packedBytes_(QFileInfo(QString::fromStdString(path_)).size()) {
    zip_error_t error{};
    zip_source_t* source = nullptr;
    if (outer == nullptr && isZipOnDisk(path_)) {
        source = zip_source_file_create(path_.c_str(), 0, -1, &error);
    } else {
        bytes_ =
            file.readAll(limits::innerArchiveBytes, "for a zip or workbook inside another file");
        packedBytes_ = outer != nullptr   ? outer->packedBytes_
                       : packedBytes_ > 0 ? packedBytes_
                                          : bytes_.size();
        source = zip_source_buffer_create(bytes_.data(), bytes_.size(), 0, &error);
    }
    zip_t* archive = source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, &error) : nullptr;
    if (archive == nullptr) {
        zip_source_free(source);
        throw zipFailure(zip_error_code_zip(&error));
    }
    archive_.reset(archive, zip_discard);
    listMembers();
}

void ZipArchive::listMembers() {
    std::uint64_t total = 0;
    for (zip_int64_t index = 0; index < zip_get_num_entries(archive_.get(), 0); ++index) {
        zip_stat_t status;
        if (zip_stat_index(archive_.get(), index, 0, &status) != 0)
            throw zipFailure(ZIP_ER_INCONS);
        checkUnpackedSize(status.size, packedBytes_); // Alone too, since the sum could wrap.
        checkUnpackedSize(total += status.size, packedBytes_);
        std::string name = status.name;
        std::ranges::replace(name, '\\', '/');
        if (!name.ends_with('/'))
            members_.push_back({std::move(name), status.size, status.index});
    }
}

const ZipArchive::Member* ZipArchive::find(std::string_view name) const {
    const auto found = std::ranges::find_if(
        members_, [&](const Member& member) { return equalsIgnoringCase(member.name, name); });
    return found == members_.end() ? nullptr : &*found;
}

std::unique_ptr<InputFile> ZipArchive::open(const Member& member, Job& job) const {
    zip_file_t* opened = zip_fopen_index(archive_.get(), member.index, 0);
    if (opened == nullptr)
        throw zipFailure(zip_error_code_zip(zip_get_error(archive_.get())));
    const auto read = [file = std::shared_ptr<zip_file_t>(opened, zip_fclose),
                       left = member.size](std::span<char> buffer) mutable {
        std::size_t filled = 0;
        // Only the read that finds the end verifies the checksum.
        for (zip_int64_t count = 1; count > 0 && filled < buffer.size(); filled += count) {
            count = zip_fread(file.get(), buffer.data() + filled, buffer.size() - filled);
            if (count < 0 || std::cmp_greater(count, left) || (count == 0 && left > 0))
                throw zipFailure(ZIP_ER_INCONS);
            left -= count;
        }
        return filled;
    };
    return std::make_unique<InputFile>(path_, read, packedBytes_, job);
}

} // namespace dltl::core
