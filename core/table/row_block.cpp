#include "table/row_block.h"

#include <numeric>

namespace dltl::core {

namespace {

constexpr std::size_t mostWaitingRows = 61; // A power of two would crowd a few sets of the cache.

} // namespace

RowBlock::RowBlock(const RowShape& shape)
    : shape_(&shape), waiting_(mostWaitingRows * shape.expected.size()),
      packed_(shape.expected.size()), views_(shape.expected.size()),
      coders_(shape.expected.size()) {
    rows_.columns.resize(shape.expected.size());
    for (std::size_t column = 0; column < packed_.size(); ++column)
        if (shape.expected[column] != Expected::Names)
            packed_[column].emplace();
}

RowBlock::RowBlock(const RowShape& shape, std::string_view sourceText) : RowBlock(shape) {
    sourceText_ = sourceText;
    mayPointToCells_ = true;
    for (std::size_t column = 0; column < packed_.size(); ++column) {
        if (shape.repeatsEarlierTexts[column]) {
            packed_[column].reset();
            views_[column].emplace();
        }
    }
}

void RowBlock::add(std::span<const std::string_view> cells, std::size_t line) {
    const std::vector<std::string>& header = shape_->header;
    if (cells.size() >= header.size() && std::equal(header.begin(), header.end(), cells.begin()))
        return repeatedHeaders_.add(line);
    rows_.rowLines.push_back(static_cast<std::uint32_t>(line));
    const auto first = reinterpret_cast<std::uintptr_t>(sourceText_.data());
    const std::size_t size = sourceText_.size();
    const std::size_t width = packed_.size();
    std::size_t place = waitingRows_;
    std::string_view* const waiting = waiting_.data();
    for (const std::string_view cell : cells.first(std::min(width, cells.size()))) {
        const bool lasts = reinterpret_cast<std::uintptr_t>(cell.data()) - first < size;
        waiting[place] = lasts ? cell : copyInto(*copies_, cell);
        place += mostWaitingRows;
    }
    for (std::size_t column = cells.size(); column < width; ++column)
        waiting_[column * mostWaitingRows + waitingRows_] = {};
    if (++waitingRows_ == mostWaitingRows)
        storeWaitingRows();
}

void RowBlock::reserve(std::size_t rows) {
    rows_.rowLines.reserve(rows);
    for (std::size_t column = 0; column < packed_.size(); ++column) {
        if (std::vector<HashedText>* views = cellViews(column)) {
            views->reserve(rows);
        } else if (PackedCells* packed = packedCells(column)) {
            packed->numbers.reserve(rows);
            packed->forms.reserve(rows);
        } else {
            rows_.columns[column].codes.reserve(rows);
        }
    }
}

void RowBlock::setRowCount(std::size_t count) {
    rows_.rowLines.resize(count);
    std::iota(rows_.rowLines.begin(), rows_.rowLines.end(), 1);
}

void RowBlock::setTexts(std::size_t column, CellPart cells) {
    packed_[column].reset();
    views_[column].reset();
    rows_.columns[column] = std::move(cells);
}

void RowBlock::setCoder(std::size_t column, CellCoder coder) {
    setTexts(column, {});
    coders_[column] = std::move(coder);
}

[[gnu::flatten]] void RowBlock::storeWaitingRows() {
    for (std::size_t column = 0; column < packed_.size(); ++column) {
        std::span<const std::string_view> cells(&waiting_[column * mostWaitingRows], waitingRows_);
        CellPart& part = rows_.columns[column];
        if (std::vector<HashedText>* views = cellViews(column)) {
            for (const std::string_view cell : cells)
                views->emplace_back(cell);
            continue;
        }
        if (std::optional<PackedCells>& packed = packed_[column]) {
            cells = cells.subspan(packed->add(cells));
            if (cells.empty())
                continue;
            part = unpackCells(packed->reading, packed->numbers, packed->forms, packed->offsets);
            packed.reset();
        }
        part.add(cells);
    }
    waitingRows_ = 0;
    if (!mayPointToCells_)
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
