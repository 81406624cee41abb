#include "log/sheet.h"

#include "base/large_buffers.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "base/text.h"

namespace dltl::core {
namespace {

/// The rows of `cells` whose code is flagged.
Occurrences flaggedCells(const SheetPart& part, const CellPart& cells,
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
CellPart takeCells(SheetPart& part, std::size_t column) {
    CellPart cells = column < part.columns.size() ? std::move(part.columns[column]) : CellPart();
    cells.codes.resize(part.rowLines.size());
    return cells;
}

Occurrences buildNumbers(Sheet& sheet, std::size_t index, const ColumnRule& rule, Column& column) {
    Occurrences unreadable;
    Arena unused;
    BitVector missing(sheet.rowCount);
    reserveLarge(column.numbers, sheet.rowCount);
    for (SheetPart& part : sheet.parts) {
        const CellPart cells = takeCells(part, index);
        std::vector<Value> values(cells.texts.size());
        std::vector<bool> isUnreadable(values.size());
        for (std::size_t code = 1; code < values.size(); ++code) {
            const std::optional<Value> value = rule.decode(cells.texts[code], unused);
            values[code] = value.value_or(Value());
            isUnreadable[code] = !value;
        }
        for (const StringPool::Code code : cells.codes) {
            if (!values[code].isNumber())
                missing.set(column.numbers.size());
            column.numbers.push_back(values[code].real());
        }
        unreadable.append(flaggedCells(part, cells, isUnreadable, rule.prefixLength));
    }
    if (missing.any())
        column.missing = std::move(missing);
    return unreadable;
}

Occurrences buildCodes(Sheet& sheet, std::size_t index, const ColumnRule& rule, Column& column) {
    Occurrences unreadable;
    StringPool texts = CellPart().texts;
    std::vector<bool> isUnreadable = {false};
    column.values = {Value()};
    column.storage = texts.storage();
    reserveLarge(column.codes, sheet.rowCount);
    for (SheetPart& part : sheet.parts) {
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
        unreadable.append(flaggedCells(part, cells, isUnreadableHere, rule.prefixLength));
    }
    for (std::size_t code = 0; code < texts.size() && rule.type == ColumnType::Mixed; ++code)
        column.xesCells.push_back(texts[code]);
    return unreadable;
}

} // namespace

void Sheet::add(SheetPart part) {
    rowCount += part.rowLines.size();
    if (rowCount > limits::events)
        throw Failure(
            concat("the log has more than the limit of ", grouped(limits::events), " events"));
    parts.push_back(std::move(part));
}

std::vector<Column> Sheet::buildColumns(const std::vector<ColumnRule>& rules, int threads, Job& job,
                                        ImportReport& report) {
    if (static_cast<double>(rowCount) * static_cast<double>(rules.size()) > limits::cells)
        throw Failure(concat("the log has ", grouped(rules.size()), " columns of ",
                             grouped(rowCount), " rows, which is more than the limit of ",
                             grouped(limits::cells), " cells"));
    std::vector<Column> columns(rules.size());
    std::vector<Occurrences> unreadable(rules.size());
    parallelFor(threads, rules.size(), [&](std::size_t i) {
        job.throwIfCancelled();
        columns[i] = {names[i], rules[i].type};
        unreadable[i] =
            (columns[i].isCoded() ? buildCodes : buildNumbers)(*this, i, rules[i], columns[i]);
    });
    for (std::size_t i = 0; i < rules.size(); ++i) {
        const std::size_t count = unreadable[i].count();
        if (count == 0)
            continue;
        const std::string fault = concat(counted(count, "value"), " of ", cited(names[i]),
                                         " cannot be read as ", describe(rules[i].type));
        if (!rules[i].adviceIfMostFail.empty() && count > rowCount - columns[i].missing.count())
            throw Failure(
                concat(fault, " (", unreadable[i].places(), "); ", rules[i].adviceIfMostFail));
        report.warn(ImportReport::Topic::UnreadableValues,
                    concat(fault, ", so missing: ", unreadable[i].places()), count);
    }
    return columns;
}

Occurrences Sheet::rowsWhere(const std::function<bool(std::size_t)>& isWanted) const {
    Occurrences found;
    std::size_t row = 0;
    for (const SheetPart& part : parts)
        for (const std::uint32_t line : part.rowLines)
            if (isWanted(row++))
                found.add(part.linesBefore + line);
    return found;
}

} // namespace dltl::core
