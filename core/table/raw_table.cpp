#include "table/raw_table.h"

#include "base/limits.h"
#include "base/parallel.h"
#include "base/text.h"

namespace dltl::core {
namespace {

/// The rows of `cells` whose code is flagged.
Occurrences flaggedCells(const RawTablePart& part, const CellPart& cells,
                         const std::vector<bool>& isFlagged, std::size_t prefixLength) {
    Occurrences found;
    if (std::find(isFlagged.begin(), isFlagged.end(), true) != isFlagged.end())
        for (std::size_t row = 0; row < cells.codes.size(); ++row)
            if (isFlagged[cells.codes[row]])
                found.add(part.lineOf(cells, row),
                          cells.texts[cells.codes[row]].substr(prefixLength));
    return found;
}

/// Takes the column's cells out of the part, with a code for every row.
CellPart takeCells(RawTablePart& part, std::size_t column) {
    CellPart cells = column < part.columns.size() ? std::move(part.columns[column]) : CellPart();
    cells.codes.resize(part.rowLines.size());
    return cells;
}

/// Returns which rows are empty.
BitVector copyNumbers(const CellPart& cells, double* rows) {
    BitVector missing(cells.codes.size());
    for (std::size_t row = 0; row < cells.codes.size(); ++row) {
        rows[row] = cells.numbers[cells.codes[row]];
        if (cells.codes[row] == 0)
            missing.set(row);
    }
    return missing;
}

Offsets offsetsOfRows(const Offsets& ofCodes, const CellPart& cells) {
    Offsets ofRows{ofCodes.common};
    if (!ofCodes.each.empty())
        for (const StringPool::Code code : cells.codes)
            ofRows.each.push_back(ofCodes[code]);
    return ofRows;
}

/// `starts` has the first row of each part, and then the count of all.
Offsets joinOffsets(const std::vector<Offsets>& parts, const std::vector<std::size_t>& starts) {
    Offsets all;
    for (std::size_t p = 0; p < parts.size(); ++p) {
        const bool addsNothing =
            !parts[p].common || (parts[p].each.empty() && all.each.empty() &&
                                 all.common.value_or(*parts[p].common) == parts[p].common);
        all.common = all.common ? all.common : parts[p].common;
        for (std::size_t row = starts[p]; !addsNothing && row < starts[p + 1]; ++row)
            all.set(row, parts[p][row - starts[p]], starts.back());
    }
    return all;
}

/// Part by part on every thread, since a log's one column of dates can take longer than all others.
Occurrences buildNumbers(RawTable& table, std::size_t index, const ColumnRule& rule, int threads,
                         Column& column) {
    std::vector<std::size_t> starts = {0};
    for (const RawTablePart& part : table.parts)
        starts.push_back(starts.back() + part.rowLines.size());
    column.numbers.resize(table.rowCount);
    std::vector<BitVector> missing(table.parts.size());
    std::vector<Offsets> offsets(table.parts.size());
    std::vector<Occurrences> unreadable(table.parts.size());
    parallelFor(threads, table.parts.size(), [&](std::size_t p) {
        const CellPart cells = takeCells(table.parts[p], index);
        if (cells.reading != UsualReading::None && cells.reading == rule.sameAs) {
            missing[p] = copyNumbers(cells, column.numbers.data() + starts[p]);
            offsets[p] = offsetsOfRows(cells.offsets, cells);
            return;
        }
        Arena unused;
        std::vector<Value> values(cells.texts.size());
        std::vector<bool> isUnreadable(values.size());
        for (std::size_t code = 1; code < values.size(); ++code) {
            if (const std::optional<Value> value = rule.decode(cells.texts[code], unused))
                values[code] = *value;
            else
                isUnreadable[code] = true;
        }
        Offsets ofCodes;
        for (std::size_t code = 1; code < values.size() && rule.type == ColumnType::Date; ++code)
            if (const std::optional<Moment> moment = values[code].moment())
                ofCodes.set(code, moment->offset, values.size());
        offsets[p] = offsetsOfRows(ofCodes, cells);
        missing[p] = BitVector(cells.codes.size());
        for (std::size_t row = 0; row < cells.codes.size(); ++row) {
            column.numbers[starts[p] + row] = values[cells.codes[row]].real();
            if (!values[cells.codes[row]].isNumber())
                missing[p].set(row);
        }
        unreadable[p] = flaggedCells(table.parts[p], cells, isUnreadable, rule.prefixLength);
    });

    column.offsets = joinOffsets(offsets, starts);
    Occurrences all;
    column.missing = BitVector(table.rowCount);
    for (std::size_t p = 0; p < table.parts.size(); ++p) {
        missing[p].forEachSet(0, missing[p].size(),
                              [&](std::size_t row) { column.missing.set(starts[p] + row); });
        all.append(unreadable[p], 0, table.parts[p].source);
    }
    if (!column.missing.any())
        column.missing = {};
    return all;
}

Occurrences buildCodes(RawTable& table, std::size_t index, const ColumnRule& rule, Column& column) {
    Occurrences unreadable;
    StringPool texts = CellPart().texts;
    std::vector<bool> isUnreadable = {false};
    column.values = {Value()};
    column.storage = texts.storage();
    column.codes.reserve(table.rowCount);
    for (RawTablePart& part : table.parts) {
        const CellPart cells = takeCells(part, index);
        const std::vector<StringPool::Code> codes = texts.merge(cells.texts);
        while (column.values.size() < texts.size()) {
            const std::optional<Value> value =
                rule.decode(texts[column.values.size()], *texts.storage());
            column.values.push_back(value.value_or(Value()));
            isUnreadable.push_back(!value);
        }
        for (const StringPool::Code code : cells.codes)
            column.codes.push_back(codes[code]);
        std::vector<bool> isUnreadableHere;
        for (const StringPool::Code code : codes)
            isUnreadableHere.push_back(isUnreadable[code]);
        unreadable.append(flaggedCells(part, cells, isUnreadableHere, rule.prefixLength), 0,
                          part.source);
    }
    for (std::size_t code = 0; code < texts.size() && rule.type == ColumnType::Mixed; ++code)
        column.xesCells.push_back(texts[code]);
    return unreadable;
}

} // namespace

void checkTableSize(std::size_t rows, std::size_t columns) {
    if (columns > limits::columns)
        throw Failure(
            concat("the log has more than the limit of ", grouped(limits::columns), " attributes"));
    if (rows * std::max<std::size_t>(columns, 1) > limits::cells)
        throw Failure(concat("the log's events times its ", grouped(columns),
                             " attributes are more than the limit of ", grouped(limits::cells),
                             " cells"));
}

void RawTable::add(RawTablePart part) {
    lines.setSource(part.source);
    for (const std::uint32_t line : part.rowLines)
        lines.add(part.linesBefore + line);
    rowCount += part.rowLines.size();
    checkTableSize(rowCount, names.size());
    parts.push_back(std::move(part));
}

std::vector<Column> RawTable::buildColumns(const std::vector<ColumnRule>& rules, int threads,
                                           Job& job, ImportReport& report) {
    std::vector<Column> columns(rules.size());
    std::vector<Occurrences> unreadable(rules.size());
    parallelFor(threads, rules.size(), [&](std::size_t i) {
        job.throwIfCancelled();
        columns[i] = {names[i], rules[i].type};
        columns[i].holdsOnlyDays = rules[i].holdsOnlyDays;
        columns[i].hasBareDays = rules[i].hasBareDays;
        columns[i].unit = rules[i].unit;
        if (columns[i].isCoded())
            unreadable[i] = buildCodes(*this, i, rules[i], columns[i]);
    });
    for (std::size_t i = 0; i < rules.size(); ++i) {
        job.throwIfCancelled();
        if (!columns[i].isCoded())
            unreadable[i] = buildNumbers(*this, i, rules[i], threads, columns[i]);
    }
    for (std::size_t i = 0; i < rules.size(); ++i) {
        const std::size_t count = unreadable[i].count();
        if (count == 0)
            continue;
        const std::string fault = concat(counted(count, "value"), " of ", cited(names[i]),
                                         " cannot be read as ", describe(rules[i].type));
        if (rules[i].adviceIfMostFail && count > rowCount - columns[i].missing.count())
            throw Failure(
                compose(fault, " (", unreadable[i].places(), "); ", *rules[i].adviceIfMostFail));
        report.warn(ImportReport::Topic::UnreadableValues,
                    compose(fault, ", so missing: ", unreadable[i].places()), count);
    }
    return columns;
}

} // namespace dltl::core
