// Typed columns, from what a function gives for each row.
#pragma once

#include "base/string_pool.h"
#include "log/import/assembly.h"

#include <cmath>

namespace dltl::core {

/// Code 0 of `texts` must be the empty text.
inline Column codedColumn(std::string_view name, const StringPool& texts,
                          std::vector<StringPool::Code> codes) {
    Column column{.name = std::string(name), .codes = std::move(codes)};
    setTextValues(column, texts);
    return column;
}

template <typename TextAt>
Column textColumn(std::string_view name, std::size_t rowCount, const TextAt& textAt) {
    StringPool texts;
    texts.intern({});
    std::vector<StringPool::Code> codes(rowCount);
    for (std::size_t row = 0; row < rowCount; ++row)
        codes[row] = texts.intern(textAt(row));
    return codedColumn(name, texts, std::move(codes));
}

/// NaN is a missing value.
template <typename NumberAt>
Column numberColumn(std::string_view name, ColumnType type, std::size_t rowCount,
                    const NumberAt& numberAt) {
    Column column{std::string(name), type, std::vector<double>(rowCount)};
    for (std::size_t row = 0; row < rowCount; ++row)
        if (std::isnan(column.numbers[row] = numberAt(row)))
            column.setMissing(row);
    return column;
}

/// Each date has a `moment`, and tells whether it `hasTime`.
template <typename DateAt>
Column dateColumn(std::string_view name, std::size_t rowCount, const DateAt& dateAt) {
    Column column = numberColumn(name, ColumnType::Date, rowCount,
                                 [&](std::size_t row) { return dateAt(row).moment.instant; });
    column.holdsOnlyDays = true;
    for (std::size_t row = 0; row < rowCount; ++row) {
        if (const auto& [moment, hasTime] = dateAt(row); !std::isnan(moment.instant)) {
            column.offsets.set(row, moment.offset, rowCount);
            column.holdsOnlyDays = column.holdsOnlyDays && !hasTime;
            column.hasBareDays = column.hasBareDays || !hasTime;
        }
    }
    return column;
}

} // namespace dltl::core
