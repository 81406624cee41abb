#include "table/row_block.h"

#include <numeric>

namespace dltl::core {

namespace {

constexpr std::size_t mostWaitingRows = 61; // A power of two would crowd a few sets of the cache.

} // namespace

RowBlock::RowBlock(const RowShape& shape, std::string_view lastingText)
    : shape_(&shape), lastingText_(lastingText), waiting_(mostWaitingRows * shape.expected.size()),
      packed_(shape.expected.size()) {
    rows_.columns.resize(shape.expected.size());
    for (std::size_t column = 0; column < packed_.size(); ++column)
        if (shape.expected[column] != Expected::Names)
            packed_[column].emplace();
}

void RowBlock::add(std::span<const std::string_view> cells, std::size_t line) {
    const std::vector<std::string>& header = shape_->header;
    if (cells.size() >= header.size() && std::equal(header.begin(), header.end(), cells.begin()))
        return repeatedHeaders_.add(line);
    rows_.rowLines.push_back(static_cast<std::uint32_t>(line));
    const std::less<> isBefore;
    for (std::size_t column = 0, width = packed_.size(); column < width; ++column) {
        const std::string_view cell = column < cells.size() ? cells[column] : std::string_view();
        const bool lasts = !isBefore(cell.data(), lastingText_.data()) &&
                           isBefore(cell.data(), lastingText_.data() + lastingText_.size());
        waiting_[column * mostWaitingRows + waitingRows_] = lasts ? cell : copyInto(*copies_, cell);
    }
    if (++waitingRows_ == mostWaitingRows)
        storeWaitingRows();
}

void RowBlock::setRowCount(std::size_t count) {
    rows_.rowLines.resize(count);
    std::iota(rows_.rowLines.begin(), rows_.rowLines.end(), 1);
}

void RowBlock::setTexts(std::size_t column, CellPart cells) {
    packed_[column].reset();
    rows_.columns[column] = std::move(cells);
}

void RowBlock::storeWaitingRows() {
    for (std::size_t column = 0; column < packed_.size(); ++column) {
        std::span<const std::string_view> cells(&waiting_[column * mostWaitingRows], waitingRows_);
        CellPart& part = rows_.columns[column];
        if (std::optional<PackedCells>& packed = packed_[column]) {
            while (!cells.empty() && packed->add(cells[0]))
                cells = cells.subspan(1);
            if (cells.empty())
                continue;
            part = unpackCells(packed->reading, packed->numbers, packed->forms, packed->offsets);
            packed.reset();
        }
        for (const std::string_view cell : cells)
            part.codes.push_back(part.codeOf(cell));
    }
    waitingRows_ = 0;
    copies_->release();
}

void RowBlock::close() {
    storeWaitingRows();
    evidence_.reserve(packed_.size());
    for (std::size_t column = 0; column < packed_.size(); ++column) {
        CellPart& cells = rows_.columns[column];
        if (packed_[column])
            cells = packed_[column]->examples();
        evidence_.push_back(
            Evidence::of(rows_, cells, shape_->expected[column] == Expected::Names));
    }
}

} // namespace dltl::core
