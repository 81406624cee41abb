// Opens a log, whatever its format.
#pragma once

#include "base/job.h"
#include "log/import/import.h"
#include "table/arrow/abi.h"
#include "table/table.h"

namespace dltl::core {

/// The content or else the suffix gives the format. A path without a known one means PATH.mod or,
/// failing that, PATH.mod.gz. It may also be the folder of Synthea's output, or the URL of a
/// database. Throws Failure or Cancelled.
LoadedLog loadLog(const std::string& path, const LoadOptions& options, Job& job);

/// What stands for the path of a log that was made of a data frame.
inline constexpr std::string_view frameName = "data frame";

/// The same for a data frame. It uses up the stream, and `likelyRows` may be 0.
LoadedLog loadFrame(ArrowStream& stream, std::size_t likelyRows, const LoadOptions& options,
                    Job& job);

struct LogOutline {
    LogFormat format = LogFormat::Mod;
    unsigned kind = CsvLogs;         ///< One of `SourceKinds`.
    std::vector<std::string> sheets; ///< Or the files in a zip, or the tables of a database.
};

LogOutline outlineByName(const std::string& path);
/// As far as the file's start shows it. It throws no Failure.
LogOutline outlineOfLog(const std::string& path, const ImportOptions& options, Job& job);

struct ProposedMapping : TablePreview {
    std::map<Role, std::size_t> roles;
};

/// What the names in a table's header suggest. It reads only the file's start.
ProposedMapping proposeMapping(const std::string& path, const ImportOptions& options, Job& job);

struct LogFileName {
    std::string stem;        ///< The path without `.gz` and without the suffix of its format.
    std::string_view suffix; ///< In lower case; empty if it is unknown.
    std::optional<LogFormat> format; ///< The likeliest, for a zip.
    bool isGzipped = false;
    bool isWritable = false;
};

LogFileName splitLogFileName(std::string_view path);
/// One that can be neither a database nor object-centric.
bool namesPlainLog(std::string_view path);

} // namespace dltl::core
