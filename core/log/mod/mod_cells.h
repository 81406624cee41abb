// The meaning of the header and of single cells in the .mod format.
#pragma once

#include "base/diagnostic.h"
#include "table/column.h"

#include <optional>

namespace dltl::core {

/// The columns, still empty, that a header line declares.
std::vector<Column> parseModHeader(std::string_view line, const Place& place);

/// Whether a number column of this name holds the times of the events.
bool isModTimeColumn(std::string_view name);

/// What is wrong with a trimmed boolean or dictionary cell, and what is used instead.
std::optional<Diagnostic> modCellFault(ColumnType type, std::string_view cell);

/// The value of a trimmed cell of a coded column. It points into `cell` and into `arena`.
Value decodeModCell(ColumnType type, std::string_view cell, Arena& arena);

} // namespace dltl::core
