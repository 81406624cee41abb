// A file that holds a log or a table, on disk or in a zip; or a database server.
#pragma once

#include "table/table_builder.h"
#include "table/zip_archive.h"

namespace dltl::core {

/// It holds no open file, so that a log can have thousands.
class Source {
public:
    /// Looks at the file's start. Throws a Failure for a kind of file that is not read.
    Source(std::string path, const std::string& encoding, Job& job);

    /// The URL must be without its password.
    static Source onServer(std::string url);

    const std::string& path() const { return path_; }
    /// Empty unless it is in a zip.
    std::string nameInZip() const { return zip_ ? member_.name : ""; }
    /// Without its folder or zip.
    std::string fileName() const;
    unsigned kind() const { return kind_; }
    /// A workbook does not count.
    bool isZip() const { return kind_ == 0; }
    bool isTable() const { return (kind_ & TableLogs) != 0; }

    /// The files in a zip that could be logs, by their names.
    std::vector<std::string> namesInZip() const;
    /// One of those.
    Source inZip(const std::string& name, Job& job) const;
    /// Of a workbook; or the tables of a database.
    std::vector<std::string> sheets(Job& job) const;

    std::shared_ptr<InputFile> open(Job& job) const;
    TablePreview preview(const ImportOptions& options, const TableGuide& guide, Job& job) const;
    /// With `name` as for `TableBuilder::beginSource`.
    void readInto(TableBuilder& table, const std::string& name, Job& job) const;

    /// The same, placed in this file.
    Failure placed(const Failure& failure) const;

private:
    Source() = default;
    void identify(InputFile& file, Job& job);
    std::shared_ptr<InputFile> openStored(Job& job) const;
    std::shared_ptr<const ZipArchive> workbook(Job& job) const;

    std::string path_;
    std::string encoding_;
    unsigned kind_ = 0;
    std::shared_ptr<const ZipArchive> zip_; ///< The zip that holds this file.
    ZipArchive::Member member_;
    /// This file as an archive or a pipe, kept open only where it cannot be opened again.
    std::shared_ptr<const ZipArchive> archive_;
    std::shared_ptr<InputFile> pipe_;
};

/// The file itself or, of a zip, the log in it: the one that the options name as their sheet, the
/// only one, or all if they are tables of the same columns or Synthea's output.
std::vector<Source> logsIn(const Source& file, const ImportOptions& options,
                           const TableGuide& guide, Job& job, ImportReport& report);

} // namespace dltl::core
