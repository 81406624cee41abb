#include "table/xlsx/merged_cells.h"

#include "base/text.h"
#include "table/xlsx/xml_part.h"

#include <algorithm>
#include <functional>

namespace dltl::core {
namespace {

class MergedCellsReader : public XmlPartReader {
public:
    std::vector<MergedCells> found;

private:
    void start(std::string_view element, Attributes attributes) override {
        if (element != "mergeCell")
            return;
        const std::vector<std::string_view> corners = split(attributes["ref"], ':');
        const CellPlace top = CellPlace::named(corners.front());
        if (const std::size_t lastRow = CellPlace::named(corners.back()).row; lastRow > top.row)
            found.push_back({top, lastRow});
    }
};

/// Most sheets have none, and looking for the word is several times quicker than parsing.
bool mayHaveMergedCells(InputFile& file) {
    constexpr std::string_view word = "mergeCell";
    const std::boyer_moore_horspool_searcher searcher(word.begin(), word.end());
    file.decode({});
    std::string block(std::size_t{256} << 10, '\0');
    while (const std::size_t count = file.read(std::span(block).subspan(word.size()))) {
        const auto end = block.begin() + static_cast<std::ptrdiff_t>(word.size() + count);
        if (std::search(block.begin(), end, searcher) != end)
            return true;
        block.replace(0, word.size(), block.substr(count, word.size()));
    }
    return false;
}

} // namespace

CellPlace CellPlace::named(std::string_view name) {
    constexpr std::size_t letters = 26;
    std::size_t column = 0;
    std::size_t at = 0;
    for (; at < name.size() && name[at] >= 'A' && name[at] <= 'Z' && column <= sheetColumns; ++at)
        column = column * letters + (name[at] - 'A') + 1;
    if (column == 0 || column > sheetColumns)
        throwDamagedWorkbook(concat("it has a cell named ", cited(name)));
    return {column - 1, indexInWorkbook(name.substr(at))};
}

std::string columnLetters(std::size_t column) {
    constexpr std::size_t letters = 26;
    return (column < letters ? "" : columnLetters(column / letters - 1)) +
           static_cast<char>('A' + column % letters);
}

std::vector<MergedCells> mergedCellsOf(const Workbook& workbook, const Sheet& sheet, Job& job) {
    const ZipArchive::Member* part = workbook.archive.find(sheet.part);
    if (part == nullptr)
        return {};
    job.beginStage(part->size);
    if (!mayHaveMergedCells(*workbook.archive.open(*part, job)))
        return {};
    job.beginStage(part->size);
    MergedCellsReader reader;
    reader.read(workbook.archive, sheet.part, job);
    std::ranges::sort(reader.found, {}, [](const MergedCells& it) { return it.top.row; });
    return std::move(reader.found);
}

} // namespace dltl::core
