// Writes the .mod format, which has no escapes and no missing values. What would read back as
// something else is refused.
#include "base/diagnostic.h"
#include "base/text.h"
#include "log/export/export.h"
#include "log/export/writers.h"
#include "log/mod/mod_cells.h"

namespace dltl::core {
namespace {

[[noreturn]] void refuse(const std::string& what) {
    throw UnfitForMod("the .mod format cannot hold " + what);
}

std::string_view checked(std::string_view text, char delimiter, std::string_view where) {
    if (text.find_first_of(std::string{delimiter, '\n', '\r'}) != std::string_view::npos)
        refuse(concat(cited(text), " in ", where, ", because it has no way to write ",
                      text.find(delimiter) != std::string_view::npos ? cited({&delimiter, 1})
                                                                     : "a line break",
                      " there"));
    if (trimmed(text) != text)
        refuse(concat("the spaces around ", cited(text), " in ", where));
    return text;
}

std::string modCellOf(const Column& column, Value value, std::string_view traceId) {
    if (value.is(Value::Kind::None) && column.type != ColumnType::Atom)
        refuse(concat("missing values, and ", cited(column.name), " is missing in trace ",
                      cited(traceId)));
    if (column.type == ColumnType::Mixed && !value.is(Value::Kind::Str))
        refuse(concat("the mixed or nested values of ", cited(column.name)));
    if (!value.hasItems())
        return std::string(checked(textOf(value), '&', cited(column.name)));
    // Sets and dictionaries come only from .mod logs, so their text fits.
    return itemsText(value, textOf, ";", "=");
}

} // namespace

void writeMod(const Export& selection) {
    const EventLog& log = selection.log;
    std::vector<ExportedColumn> columns;
    for (const Column& column : log.columns())
        columns.push_back({column.name, &column});
    if (const Column* time = log.column(Role::Time);
        time != nullptr && !isModTimeColumn(time->name) && log.attributeNamed("time") == time)
        columns.push_back({"time", time});

    std::string text;
    for (const auto& [name, column] : columns)
        text += concat(letterOf(column->type), checked(name, ',', "the header"), ',');
    text.back() = '\n';
    selection.files.write(text);

    for (const std::uint32_t trace : selection.traces) {
        text.clear();
        const std::string_view id = checked(log.traceId(trace), ',', "a trace id");
        for (EventIndex event = log.eventsOf(trace).begin; event < log.eventsOf(trace).end;
             ++event) {
            text += concat(id, ',');
            for (const auto& [name, column] : columns)
                text += modCellOf(*column, column->at(event), id) + '&';
            text.back() = '\n';
        }
        selection.finishTraces(text);
    }
}

} // namespace dltl::core
