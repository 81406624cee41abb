// Saves findings as .csv, .jsonl or .xlsx.
#pragma once

#include "base/output_files.h"
#include "findings/rows.h"

namespace dltl::core {

enum class FindingsFormat : std::uint8_t { Csv, JsonLines, Workbook };

/// By its suffix. Throws a Failure for any other.
FindingsFormat findingsFormatOf(std::string_view path);

/// Only a workbook has room for the `extras`. It replaces the file only once the new one is
/// complete, and throws a Failure if the old one holds reviews that would be lost.
void writeFindings(const FindingList& list, const std::string& path,
                   ExistingFile existing = ExistingFile::Replace,
                   const std::vector<Grid>& extras = {});

} // namespace dltl::core
