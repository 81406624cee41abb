// Writes CSV whose standard columns a reader can find, and in which no text runs as a formula.
#include "base/csv_cell.h"
#include "base/ranges.h"
#include "base/text.h"
#include "log/export/writers.h"
#include "log/mapping/usual_names.h"

namespace dltl::core {
namespace {

std::string csvCellOf(const Column& column, EventIndex event, char separator) {
    const Value value = column.at(event);
    if (const std::optional<Moment> date = column.momentAt(event); date && column.holdsDates())
        return exportedDate(*date).value_or(repr(value));
    // With no commas around it, 1.234 could be a thousand, and 1.2340 cannot.
    if (value.is(Value::Kind::Float)) {
        const std::string text = repr(value);
        return separator != ',' && text.size() > 4 && text[text.size() - 4] == '.' ? text + '0'
                                                                                   : text;
    }
    return spreadsheetCell(textOf(value), separator);
}

} // namespace

void writeCsv(const Export& selection, char separator) {
    const EventLog& log = selection.log;
    const std::map<Role, std::size_t> recognised =
        proposeRoles(transformed(log.attributes(), &Column::name));
    const std::vector<ExportedColumn> columns = exportedColumns(selection, [&](Role role) {
        return !recognised.contains(role) ||
               log.attributes()[recognised.at(role)] != log.column(role);
    });

    if (log.origin().format == LogFormat::Mod || log.origin().format == LogFormat::Xes)
        selection.note("CSV has no types; XES keeps them");

    // With a byte order mark, without which a spreadsheet garbles accents.
    std::string text(byteOrderMark);
    for (const ExportedColumn& exported : columns)
        text += spreadsheetCell(exported.name, separator) + separator;
    text.back() = '\n';
    selection.files.write(text);

    for (const std::uint32_t trace : selection.traces) {
        text.clear();
        for (EventIndex event = log.eventsOf(trace).begin; event < log.eventsOf(trace).end;
             ++event) {
            for (const auto& [name, column] : columns) {
                text += column == nullptr ? spreadsheetCell(log.traceId(trace), separator)
                                          : csvCellOf(*column, event, separator);
                text += separator;
            }
            text.back() = '\n';
        }
        selection.finishTraces(text);
    }
}

} // namespace dltl::core
