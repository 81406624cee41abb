#include "table/raw_table.h"

#include "base/limits.h"
#include "base/parallel.h"
#include "base/text.h"

#include <utility>

namespace dltl::core {

void checkTableSize(std::size_t rows, std::size_t columns) {
    if (columns > limits::columns)
        throw Failure(
            concat("the log has more than the limit of ", grouped(limits::columns), " attributes"));
    if (rows * std::max<std::size_t>(columns, 1) > limits::cells)
        throw Failure(concat("the log's events times its ", grouped(columns),
                             " attributes are more than the limit of ", grouped(limits::cells),
                             " cells"));
}

void requireUtf8Cell(std::string_view cell) {
    if (!isAscii(cell) && !isText(cell))
        throw Failure("a column of text is not UTF-8");
}

std::size_t RawTable::addRows(std::span<const std::uint32_t> rowLines, std::size_t linesBefore) {
    checkTableSize(rowCount + rowLines.size(), names.size());
    cells.resize(names.size());
    std::uint32_t breaks = 0;
    for (std::size_t i = 1; i < rowLines.size(); ++i)
        breaks |= rowLines[i] - rowLines[i - 1] - 1;
    if (breaks == 0 && !rowLines.empty())
        lines.add(linesBefore + rowLines[0], rowLines.size());
    else
        for (const std::uint32_t line : rowLines)
            lines.add(linesBefore + line);
    return std::exchange(rowCount, lines.rowCount());
}

void RawTable::add(RawTablePart part) {
    const std::size_t firstRow = addRows(part.rowLines, part.linesBefore);
    for (std::size_t i = 0; i < part.columns.size(); ++i)
        cells[i].addOwn(firstRow, std::move(part.columns[i]), part.linesBefore);
}

std::vector<Column> RawTable::buildColumns(const std::vector<ColumnRule>& rules, int threads,
                                           Job& job, ImportReport& report) {
    std::vector<Column> columns(rules.size());
    std::vector<Occurrences> unreadable(rules.size());
    cells.resize(names.size());
    // A long column of dates can take longer than all others, and so is shared among the threads.
    const auto isShared = [&](std::size_t i) { return !columns[i].isCoded() && rowCount > 50'000; };
    const auto build = [&](std::size_t i, int threadsForIt) {
        job.throwIfCancelled();
        unreadable[i] = std::move(cells[i]).build(rules[i], lines, threadsForIt, columns[i]);
    };
    for (std::size_t i = 0; i < rules.size(); ++i) {
        columns[i] = {names[i], rules[i].type};
        columns[i].holdsOnlyDays = rules[i].holdsOnlyDays;
        columns[i].hasBareDays = rules[i].hasBareDays;
        columns[i].unit = rules[i].unit;
        if (isShared(i))
            build(i, threads);
    }
    parallelFor(threads, rules.size(), [&](std::size_t i) {
        if (!isShared(i))
            build(i, 1);
    });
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
