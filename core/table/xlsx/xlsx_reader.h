// Reads a sheet of an .xlsx or .xlsm workbook. A row's line is its number in the sheet.
#pragma once

#include "table/table_builder.h"
#include "table/zip_archive.h"

namespace dltl::core {

/// Adds the sheet as a source, with `name` as for `TableBuilder::beginSource`.
void readWorkbook(const ZipArchive& archive, const std::string& name, TableBuilder& table,
                  Job& job);

TablePreview previewWorkbook(const ZipArchive& archive, const ImportOptions& options,
                             const TableGuide& guide, Job& job);

} // namespace dltl::core
