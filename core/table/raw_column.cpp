#include "table/raw_column.h"

#include "base/allocator.h"
#include "base/parallel.h"

#include <utility>

namespace dltl::core {
namespace {

/// Doubling would copy the column again and again, and touch twice the memory that it needs.
template <typename T>
void makeRoom(std::vector<T>& cells, std::size_t added, std::size_t likelyRows) {
    const std::size_t needed = cells.size() + added;
    if (needed <= cells.capacity())
        return;
    // An early guess may be far off. But a step that ended just short of it would be copied whole.
    const std::size_t wanted =
        likelyRows <= 16 * needed ? likelyRows : std::min(16 * needed, likelyRows / 8);
    reserveLarge(cells, std::max(wanted, needed + needed / 2));
}

} // namespace

/// What a rule makes of each text of a pool.
class RawColumn::Decoded {
public:
    Decoded(const StringPool& texts, const ColumnRule& rule, Arena& arena)
        : texts_(texts), faultIn_(rule.faultIn) {
        reserveLarge(values, texts.size());
        values.emplace_back();
        for (std::size_t code = 1; code < texts.size(); ++code) {
            const std::optional<Value> value = rule.decode(texts[code], arena);
            values.push_back(value.value_or(Value()));
            if (!value) {
                isUnreadable_.resize(texts.size());
                isUnreadable_[code] = true;
            }
        }
    }

    /// `cellLines` are the stretch's own, if it has any.
    Occurrences unreadableIn(const Stretch& stretch, const StringPool::Code* codes,
                             std::span<const std::uint32_t> cellLines,
                             const RowLines& lines) const {
        Occurrences found;
        for (std::size_t i = 0; i < stretch.rowCount && !isUnreadable_.empty(); ++i)
            if (const std::size_t row = stretch.firstRow + i; isUnreadable_[codes[i]])
                found.add(cellLines.empty() ? lines.lineOf(row)
                                            : stretch.linesBefore + cellLines[i],
                          faultIn_ != nullptr ? faultIn_(texts_[codes[i]]) : texts_[codes[i]],
                          lines.sourceOf(row));
        return found;
    }

    /// Returns which rows have a number.
    BitVector copyNumbers(Stretch& stretch, const StringPool::Code* codes, double* rows) const {
        BitVector filled(stretch.rowCount);
        stretch.offsets = {};
        for (std::size_t i = 0; i < stretch.rowCount; ++i) {
            const Value value = values[codes[i]];
            rows[i] = value.real();
            if (value.isNumber())
                filled.set(i);
            if (const std::optional<Moment> moment = value.moment())
                stretch.offsets.set(i, moment->offset, stretch.rowCount);
        }
        return filled;
    }

    std::vector<Value> values;

private:
    const StringPool& texts_;
    std::string_view (*faultIn_)(std::string_view);
    std::vector<bool> isUnreadable_; ///< Empty if none is.
};

void RawColumn::addOwn(std::size_t firstRow, CellPart cells, std::size_t linesBefore) {
    if (cells.texts.size() > 1)
        stretches_.push_back({.firstRow = firstRow,
                              .rowCount = cells.codes.size(),
                              .own = std::make_unique<CellPart>(std::move(cells)),
                              .linesBefore = linesBefore});
}

void RawColumn::addShared(std::size_t firstRow, const CellPart& cells, std::size_t likelyRows) {
    if (cells.texts.size() == 1)
        return;
    stretches_.push_back({firstRow, cells.codes.size(), codes_.size()});
    const std::vector<StringPool::Code> shared = texts_.merge(cells.texts);
    makeRoom(codes_, cells.codes.size(), likelyRows);
    const auto added = codes_.insert(codes_.end(), cells.codes.begin(), cells.codes.end());
    std::transform(added, codes_.end(), added, [&](StringPool::Code code) { return shared[code]; });
}

std::span<const StringPool::Code> RawColumn::addShared(std::size_t firstRow, std::size_t rowCount,
                                                       const CellCoder& coder,
                                                       std::size_t likelyRows) {
    if (rowCount == 0)
        return {};
    const std::size_t start = codes_.size();
    stretches_.push_back({firstRow, rowCount, start});
    makeRoom(codes_, rowCount, likelyRows);
    codes_.resize(start + rowCount);
    coder(texts_, codes_.data() + start);
    return std::span(codes_).subspan(start);
}

void RawColumn::addPacked(std::size_t firstRow, PackedCells cells, std::size_t likelyRows) {
    if (cells.reading == UsualReading::None)
        return;
    stretches_.push_back(
        {firstRow, cells.forms.size(), forms_.size(), cells.reading, std::move(cells.offsets)});
    makeRoom(numbers_, cells.forms.size(), likelyRows);
    makeRoom(forms_, cells.forms.size(), likelyRows);
    numbers_.insert(numbers_.end(), cells.numbers.begin(), cells.numbers.end());
    forms_.insert(forms_.end(), cells.forms.begin(), cells.forms.end());
}

std::vector<const StringPool*> RawColumn::ownTexts() const {
    std::vector<const StringPool*> pools;
    for (const Stretch& stretch : stretches_)
        if (stretch.own)
            pools.push_back(&stretch.own->texts);
    return pools;
}

CellPart RawColumn::takeCells(Stretch& stretch) const {
    if (stretch.own)
        return std::move(*stretch.own);
    return unpackCells(stretch.packedAs,
                       std::span(numbers_).subspan(stretch.start, stretch.rowCount),
                       std::span(forms_).subspan(stretch.start, stretch.rowCount), stretch.offsets);
}

Occurrences RawColumn::build(const ColumnRule& rule, const RowLines& lines, int threads,
                             Column& column) && {
    RawColumn cells = std::move(*this);
    return column.isCoded() ? cells.buildCodes(rule, lines, column)
                            : cells.buildNumbers(rule, lines, threads, column);
}

Occurrences RawColumn::buildNumbers(const ColumnRule& rule, const RowLines& lines, int threads,
                                    Column& column) {
    const std::size_t rowCount = lines.rowCount();
    const bool isInPlace = numbers_.size() == rowCount;
    std::vector<double> apart;
    if (!isInPlace) {
        reserveLarge(apart, rowCount);
        apart.resize(rowCount);
    }
    std::vector<double>& numbers = isInPlace ? numbers_ : apart;
    const Decoded shared(texts_, rule, *texts_.storage());
    std::vector<BitVector> filled(stretches_.size());
    std::vector<Occurrences> unreadable(stretches_.size());
    parallelFor(threads, stretches_.size(), [&](std::size_t s) {
        Stretch& stretch = stretches_[s];
        double* const rows = numbers.data() + stretch.firstRow;
        if (stretch.isShared()) {
            filled[s] = shared.copyNumbers(stretch, &codes_[stretch.start], rows);
            unreadable[s] = shared.unreadableIn(stretch, &codes_[stretch.start], {}, lines);
            return;
        }
        if (stretch.isPacked() && stretch.packedAs == rule.sameAs) {
            if (!isInPlace)
                std::copy_n(&numbers_[stretch.start], stretch.rowCount, rows);
            filled[s] = BitVector(stretch.rowCount, true);
            const std::span forms = std::span(forms_).subspan(stretch.start, stretch.rowCount);
            const bool hasEmpty = std::ranges::min(forms) == 0;
            for (std::size_t i = 0; hasEmpty && i < forms.size(); ++i)
                if (forms[i] == 0)
                    filled[s].assign(i, i + 1, false);
            return;
        }
        const CellPart cells = takeCells(stretch);
        if (cells.reading != UsualReading::None && cells.reading == rule.sameAs) {
            filled[s] = BitVector(stretch.rowCount);
            for (std::size_t i = 0; i < stretch.rowCount; ++i) {
                rows[i] = cells.numbers[cells.codes[i]];
                if (cells.codes[i] != 0)
                    filled[s].set(i);
            }
            stretch.offsets = cells.offsets.at(cells.codes);
            return;
        }
        Arena unused;
        const Decoded own(cells.texts, rule, unused);
        filled[s] = own.copyNumbers(stretch, cells.codes.data(), rows);
        unreadable[s] = own.unreadableIn(stretch, cells.codes.data(), cells.lines, lines);
    });

    Occurrences all;
    column.numbers = std::move(numbers);
    column.missing = BitVector(rowCount, true);
    for (std::size_t s = 0; s < stretches_.size(); ++s) {
        const Stretch& stretch = stretches_[s];
        column.missing.assign(stretch.firstRow, stretch.firstRow + stretch.rowCount, false);
        filled[s].flip().forEachSet(
            0, stretch.rowCount, [&](std::size_t i) { column.missing.set(stretch.firstRow + i); });
        if (rule.type == ColumnType::Date)
            column.offsets.setAll(stretch.firstRow, stretch.rowCount, stretch.offsets, rowCount);
        all.append(unreadable[s]);
    }
    if (!column.missing.any())
        column.missing = {};
    return all;
}

/// Gives every row a code in `codes_`. Texts are numbered as they first appear, however the rows
/// were cut into stretches.
void RawColumn::shareAll(std::size_t rowCount) {
    if (codes_.size() == rowCount)
        return;
    const StringPool earlier = std::exchange(texts_, CellPart().texts);
    std::vector<StringPool::Code> renumbered(earlier.size());
    std::vector<StringPool::Code> codes;
    reserveLarge(codes, rowCount);
    for (Stretch& stretch : stretches_) {
        codes.resize(stretch.firstRow);
        if (stretch.isShared()) {
            for (const StringPool::Code code :
                 std::span(codes_).subspan(stretch.start, stretch.rowCount)) {
                if (code != 0 && renumbered[code] == 0)
                    renumbered[code] = texts_.intern(earlier[code]);
                codes.push_back(renumbered[code]);
            }
            continue;
        }
        CellPart cells = takeCells(stretch);
        const std::vector<StringPool::Code> shared = texts_.merge(cells.texts);
        for (const StringPool::Code code : cells.codes)
            codes.push_back(shared[code]);
        if (stretch.own)
            stretch.own->lines = std::move(cells.lines);
    }
    codes.resize(rowCount);
    codes_ = std::move(codes);
}

Occurrences RawColumn::buildCodes(const ColumnRule& rule, const RowLines& lines, Column& column) {
    shareAll(lines.rowCount());
    Decoded decoded(texts_, rule, *texts_.storage());
    Occurrences unreadable;
    for (const Stretch& stretch : stretches_)
        unreadable.append(decoded.unreadableIn(
            stretch, &codes_[stretch.firstRow],
            stretch.own ? stretch.own->lines : std::span<const std::uint32_t>(), lines));
    for (std::size_t code = 0; code < texts_.size() && rule.type == ColumnType::Mixed; ++code)
        column.xesCells.push_back(texts_[code]);
    column.values = std::move(decoded.values);
    column.codes = std::move(codes_);
    column.storage = texts_.storage();
    return unreadable;
}

} // namespace dltl::core
