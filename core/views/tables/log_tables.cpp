#include "views/tables/log_tables.h"

#include "log/display.h"
#include "views/tables/cases_table.h"

namespace dltl::core {

CellTable tableOfPaths(const LogOverview& overview, const EventLog& log) {
    std::vector<TextCells> rows;
    for (const TraceGroup& path : overview.paths)
        rows.push_back({cellOfSteps(log, path.traces[0]), cellOfCount(path.traces.size()),
                        cellOfShare(path.traces.size(), overview.caseCount)});
    return tableOfRows({{"Activities, from first to last"},
                        {"Cases", TextCell::Number},
                        {"Share", TextCell::Number}},
                       std::move(rows));
}

CellTable tableOfFirstEvents(const EventLog& log) {
    constexpr std::size_t mostRows = 200;
    const auto styleOf = [](const Column& column) {
        return column.isCoded() || column.holdsDates() ? TextCell::Plain : TextCell::Number;
    };
    CellTable table{.rowCount = std::min(log.eventCount(), mostRows)};
    for (const Column* column : log.attributes())
        table.headers.push_back({column->name, styleOf(*column)});
    table.cellAt = [&log, styleOf](int row, int column) {
        const Column& attribute = *log.attributes()[column];
        TextCell cell{readableValueAt(attribute, row), styleOf(attribute)};
        if (const Value value = attribute.at(row); value.isNumber())
            cell.value = value.real();
        return cell;
    };
    return table;
}

CellTable tableOfValues(const std::vector<const Column*>& columns, EventIndex event) {
    std::vector<TextCells> rows;
    for (const Column* column : columns) {
        const std::string value = readableValueAt(*column, event);
        rows.push_back({{column->name, TextCell::Muted},
                        {value, TextCell::Link,
                         value + "\nClick to keep only the cases that have this value."}});
    }
    return tableOfRows({{"Attribute"}, {"Value"}}, std::move(rows));
}

} // namespace dltl::core
