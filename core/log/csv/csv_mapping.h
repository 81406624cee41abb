// How a CSV file is laid out, and which of its columns are the case, the activity and the time.
#pragma once

#include "base/job.h"
#include "log/import/import.h"

namespace dltl::core {

struct CsvMapping {
    char separator = ',';
    std::size_t headerLine = 0;
    std::size_t titleRows = 0;         ///< With content, above the header.
    std::vector<std::string> header;   ///< As in the file.
    std::vector<std::string> columns;  ///< The same, with a name made up for each that has none.
    std::map<Role, std::size_t> roles; ///< Without those that no column seems to play.
    std::vector<std::vector<std::string>> firstRows; ///< For a preview.
};

/// How much of a file's start a mapping is made from.
inline constexpr std::size_t csvSampleBytes = std::size_t{64} << 10;

/// From whole lines at the start of a file. The options override what is proposed.
CsvMapping mapCsv(std::string_view start, const ImportOptions& options);

/// What loading the file with these options would use. It reads only the file's start.
CsvMapping proposeCsvMapping(const std::string& path, const ImportOptions& options, Job& job);

} // namespace dltl::core
