// How a CSV file is laid out.
#pragma once

#include "base/input_file.h"
#include "table/header.h"
#include "table/import_options.h"

namespace dltl::core {

struct CsvLayout : SourceStart {
    char separator = ',';
};

/// How much of a file's start its layout is found from.
inline constexpr std::size_t csvSampleBytes = std::size_t{64} << 10;

/// From whole lines at the start of a file.
CsvLayout layoutOfCsv(std::string_view start, const ImportOptions& options,
                      const TableGuide& guide);

TablePreview previewCsv(InputFile& file, const ImportOptions& options, const TableGuide& guide);

} // namespace dltl::core
