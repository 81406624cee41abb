// The row that names a table's columns, which may lie below a title.
#pragma once

#include "table/table.h"

#include <span>

namespace dltl::core {

struct SampleRow {
    std::size_t line;
    std::vector<std::string> cells;
};

/// How many of a source's first rows with content are searched for its header.
inline constexpr std::size_t sampleRowCount = 100;

/// How many rows have the commonest width above 1, and that width.
std::pair<std::size_t, std::size_t> commonestWidth(std::span<const SampleRow> rows);

/// The header's place among the rows, and whether its names vouch for it.
std::pair<std::size_t, bool> findHeader(std::span<const SampleRow> rows, const TableGuide& guide);

/// How a source starts.
struct SourceStart : TablePreview {
    std::vector<std::string> header; ///< As in the source; `columns` has a name for each.
    std::size_t headerLine = 0;
    std::size_t titleRows = 0; ///< With content, above the header.
};

/// From a source's first rows with content. Throws a Failure if there are none, or if two columns
/// have one name.
SourceStart startOfSource(std::span<const SampleRow> rows, const TableGuide& guide);
/// The same for a source that names its columns itself, as a database does.
SourceStart startOfNamedColumns(std::vector<std::string> names);

} // namespace dltl::core
