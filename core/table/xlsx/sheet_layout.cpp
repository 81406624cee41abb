#include "table/xlsx/sheet_layout.h"

#include "base/ranges.h"
#include "table/xlsx/sheet_rows.h"

#include <utility>

namespace dltl::core {
namespace {

/// The first rows, all of one width, without the columns that are empty in all.
struct SheetSample {
    std::vector<SampleRow> rows;
    std::size_t firstColumn = 0;

    SheetSample(const Workbook& workbook, const Sheet& sheet, std::span<const MergedCells> merged,
                Job& job) {
        const auto take = [&](const SheetRow& row) {
            rows.push_back({row.number, row.cells});
            return rows.size() < sampleRowCount;
        };
        readSheetRows(workbook, sheet, {.merged = merged, .take = take}, job);
        cropTo(0);
    }

    /// Keeps the columns from the first to the last that has content from this row on.
    void cropTo(std::size_t firstRow) {
        std::size_t begin = sheetColumns;
        std::size_t end = 0;
        for (const SampleRow& row : std::span(rows).subspan(firstRow)) {
            for (std::size_t column = 0; column < row.cells.size(); ++column) {
                if (!row.cells[column].empty()) {
                    begin = std::min(begin, column);
                    end = std::max(end, column + 1);
                }
            }
        }
        if (end == 0)
            return rows.clear();
        for (SampleRow& row : rows) {
            row.cells.resize(end);
            row.cells.erase(row.cells.begin(),
                            row.cells.begin() + static_cast<std::ptrdiff_t>(begin));
        }
        firstColumn += begin;
    }
};

const Sheet& sheetNamed(const Workbook& workbook, const std::string& name) {
    for (const Sheet& sheet : workbook.sheets)
        if (equalsIgnoringCase(trimmed(sheet.name), trimmed(name)))
            return sheet;
    throw Failure(compose("the workbook has no sheet ", cited(name), "; ", optionFlag("sheet"),
                          " takes one of ", citedList(transformed(workbook.sheets, &Sheet::name))));
}

/// One whose header fits the guide goes before one that merely has content, and then a visible
/// one before a hidden one.
const Sheet& likeliestSheet(const Workbook& workbook, const TableGuide& guide, Job& job) {
    std::vector<const Sheet*> best;
    std::pair<bool, bool> bestRank;
    for (const Sheet& sheet : workbook.sheets) {
        const SheetSample sample(workbook, sheet, {}, job);
        const std::pair rank(findHeader(sample.rows, guide).second, !sheet.isHidden);
        if (sample.rows.empty() || rank < bestRank)
            continue;
        if (std::exchange(bestRank, rank) < rank)
            best.clear();
        best.push_back(&sheet);
    }
    if (best.empty())
        throw Failure("the workbook is empty");
    if (best.size() > 1)
        throw Failure(compose("the table could be on the sheets ",
                              citedList(transformed(best, &Sheet::name)), "; choose one with ",
                              optionFlag("sheet")));
    return *best.front();
}

/// A header of two rows has its plain names merged over both, and the others under the name of
/// their group. The lower row becomes the header; where its names repeat, they get their group's.
void joinHeaderRows(SheetSample& sample, std::size_t header, std::span<const MergedCells> merged) {
    if (header + 1 >= sample.rows.size())
        return;
    std::vector<std::string>& upper = sample.rows[header].cells;
    SampleRow& lower = sample.rows[header + 1];
    if (std::ranges::none_of(merged, [&](const MergedCells& it) {
            const std::size_t column = it.top.column - sample.firstColumn;
            return it.top.row <= sample.rows[header].line && it.lastRow >= lower.line &&
                   column < upper.size() && !upper[column].empty();
        }))
        return;
    const std::vector<std::string> own = lower.cells;
    std::string group;
    for (std::size_t column = 0; column < own.size(); ++column) {
        group = upper[column].empty() ? group : upper[column];
        if (own[column].empty())
            lower.cells[column] = upper[column];
        else if (std::ranges::count(own, own[column]) > 1)
            lower.cells[column] = concat(group, ' ', own[column]);
    }
    upper.assign(upper.size(), "");
    joinHeaderRows(sample, header + 1, merged);
}

} // namespace

SheetLayout layoutOfWorkbook(const Workbook& workbook, const std::string& sheetName,
                             const TableGuide& guide, Job& job) {
    const Sheet& sheet =
        sheetName.empty() ? likeliestSheet(workbook, guide, job) : sheetNamed(workbook, sheetName);
    std::vector<MergedCells> merged = mergedCellsOf(workbook, sheet, job);
    SheetSample sample(workbook, sheet, merged, job);
    if (sample.rows.empty())
        throw Failure(concat("the sheet ", cited(sheet.name), " is empty"));
    joinHeaderRows(sample, findHeader(sample.rows, guide).first, merged);
    sample.cropTo(findHeader(sample.rows, guide).first);
    return {startOfSource(sample.rows, guide), &sheet, sample.firstColumn, std::move(merged)};
}

} // namespace dltl::core
