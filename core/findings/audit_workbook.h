// The workbook that an auditor hands over.
#pragma once

#include "base/output_files.h"
#include "findings/rows.h"

namespace dltl::core {

/// Of a sheet, with its header.
inline constexpr std::size_t rowsInExcel = 1'048'576;
/// The name of the first sheet of findings, with which those of the others start.
inline constexpr std::string_view findingsSheet = "Findings";

/// Into the file that is open. Each of the `extras` gets a sheet.
void writeAuditWorkbook(const FindingList& list, const std::vector<Grid>& extras,
                        OutputFiles& files, std::size_t rowsInSheet = rowsInExcel);

} // namespace dltl::core
