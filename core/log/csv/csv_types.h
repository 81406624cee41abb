// Gives each CSV column one type and one format, from the evidence of the whole file. Where the
// file allows two readings and nothing in it tells them apart, it asks for an option.
#pragma once

#include "log/csv/csv_evidence.h"
#include "log/csv/csv_mapping.h"

namespace dltl::core {

std::vector<ColumnRule> chooseColumnRules(const CsvMapping& mapping,
                                          const std::vector<Evidence>& evidence,
                                          const ImportOptions& options, ImportReport& report);

/// Case ids, activities and resources are text, whatever they look like.
bool isOpaqueColumn(const CsvMapping& mapping, const ImportOptions& options, std::size_t column);

} // namespace dltl::core
