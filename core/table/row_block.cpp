#include "table/row_block.h"

namespace dltl::core {

RowBlock::RowBlock(const RowShape& shape) : shape_(&shape) {
    rows_.columns.resize(shape.expected.size());
}

void RowBlock::add(std::span<const std::string_view> cells, std::size_t line) {
    const std::vector<std::string>& header = shape_->header;
    if (cells.size() >= header.size() && std::equal(header.begin(), header.end(), cells.begin()))
        return repeatedHeaders_.add(line);
    rows_.rowLines.push_back(static_cast<std::uint32_t>(line));
    for (std::size_t column = 0; column < rows_.columns.size(); ++column) {
        CellPart& part = rows_.columns[column];
        part.codes.push_back(column < cells.size() ? part.codeOf(cells[column]) : 0);
    }
}

void RowBlock::close() {
    evidence_.reserve(rows_.columns.size());
    for (std::size_t column = 0; column < rows_.columns.size(); ++column) {
        CellPart& cells = rows_.columns[column];
        evidence_.push_back(
            Evidence::of(rows_, cells, shape_->expected[column] == Expected::Names));
        packed_.push_back(packCells(cells));
    }
}

} // namespace dltl::core
