// The files in a zip, which is also what a workbook is.
#pragma once

#include "base/input_file.h"

#include <vector>

struct zip;

namespace dltl::core {

/// Every fault throws a Failure. Only one thread may use it at a time.
class ZipArchive {
public:
    struct Member {
        std::string name;       ///< With `/` between its folders.
        std::uint64_t size = 0; ///< Unpacked. Reading fails rather than give more.
        std::uint64_t index = 0;
    };

    /// The archive in this file, which has not been read from.
    explicit ZipArchive(InputFile& file, const ZipArchive* outer = nullptr);

    /// Of the file on disk.
    std::uint64_t packedBytes() const { return packedBytes_; }
    const std::vector<Member>& members() const { return members_; }
    /// In any letter case; null if there is none.
    const Member* find(std::string_view name) const;
    /// The archive must outlive the file.
    std::unique_ptr<InputFile> open(const Member& member, Job& job) const;

private:
    void listMembers();

    std::string path_;
    std::string bytes_; ///< Of an archive that is no file of its own.
    std::uint64_t packedBytes_ = 0;
    std::shared_ptr<zip> archive_;
    std::vector<Member> members_;
};

} // namespace dltl::core
