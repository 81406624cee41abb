// How a CSV file is laid out.
#pragma once

#include "base/input_file.h"
#include "table/import_options.h"
#include "table/table.h"

namespace dltl::core {

struct CsvLayout : TablePreview {
    char separator = ',';
    std::size_t headerLine = 0;
    std::size_t titleRows = 0;       ///< With content, above the header.
    std::vector<std::string> header; ///< As in the file; `columns` has a name for each.
};

/// How much of a file's start its layout is found from.
inline constexpr std::size_t csvSampleBytes = std::size_t{64} << 10;

/// From whole lines at the start of a file.
CsvLayout layoutOfCsv(std::string_view start, const ImportOptions& options,
                      const TableGuide& guide);

TablePreview previewCsv(InputFile& file, const ImportOptions& options, const TableGuide& guide);

} // namespace dltl::core
