#include "table/header.h"

#include "base/csv_cell.h"
#include "base/qt_text.h"
#include "base/text.h"

#include <QRegularExpression>

#include <map>
#include <set>

namespace dltl::core {
namespace {

/// Jira exports a list as several columns in a row, all under the name of its field.
void numberRepeats(std::vector<std::string>& names) {
    static const QRegularExpression list(
        R"(\A(Labels|Sprint|Comment|Attachment|Watchers( Id)?|Log Work|Components?(/s)?|)"
        R"((Fix|Affects) [Vv]ersions?(/s)?|(Custom field|(In|Out)ward issue link) \(.*\))\z)");
    for (auto first = names.begin(); first != names.end();) {
        const auto end =
            std::find_if(first, names.end(), [&](const std::string& it) { return it != *first; });
        if (end - first > 1 && list.match(qt(*first)).hasMatch())
            for (auto each = first; each != end; ++each)
                *each += concat(' ', each - first + 1);
        first = end;
    }
}

} // namespace

std::pair<std::size_t, std::size_t> commonestWidth(std::span<const SampleRow> rows) {
    std::pair<std::size_t, std::size_t> fit;
    std::map<std::size_t, std::size_t> rowsOfWidth;
    for (const SampleRow& row : rows)
        if (row.cells.size() > 1)
            fit = std::max(fit, {++rowsOfWidth[row.cells.size()], row.cells.size()});
    return fit;
}

std::pair<std::size_t, bool> findHeader(std::span<const SampleRow> rows, const TableGuide& guide) {
    for (std::size_t i = 0; i < rows.size(); ++i)
        if (guide.isHeader(rows[i].cells))
            return {i, true};
    // A spreadsheet pads a title with separators, but leaves most of its cells empty.
    const std::size_t width = commonestWidth(rows).second;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::vector<std::string>& cells = rows[i].cells;
        if (cells.size() == width &&
            2 * std::size_t(std::count(cells.begin(), cells.end(), "")) < cells.size())
            return {i, false};
    }
    return {0, false};
}

SourceStart startOfSource(std::span<const SampleRow> rows, const TableGuide& guide) {
    if (rows.empty())
        throw Failure("the log is empty: it has no header and no events");
    const std::size_t headerRow = findHeader(rows, guide).first;
    SourceStart start{{}, rows[headerRow].cells, rows[headerRow].line, headerRow};
    for (const std::string& name : start.header)
        start.columns.push_back(trimmed(name).empty()
                                    ? concat("column ", start.columns.size() + 1)
                                    : std::string(withoutSpreadsheetGuard(trimmed(name))));
    numberRepeats(start.columns);
    std::set<std::string> seen;
    for (const std::string& name : start.columns)
        if (!seen.insert(name).second)
            throw Failure(concat("the header has a duplicate column ", cited(name)),
                          Place{.line = start.headerLine});
    for (const SampleRow& row : rows.subspan(headerRow + 1))
        start.firstRows.push_back(row.cells);
    return start;
}

SourceStart startOfNamedColumns(std::vector<std::string> names) {
    const SampleRow header{0, std::move(names)};
    return startOfSource({&header, 1}, {.isHeader = [](const auto&) { return true; }});
}

} // namespace dltl::core
