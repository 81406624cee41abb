#include "log/xes/xes_columns.h"

#include "base/text.h"
#include "log/origin.h"
#include "log/xes/xes_cell.h"

#include <set>

namespace dltl::core {
namespace {

using Topic = ImportReport::Topic;

/// The types and forms that occur among the cells of one column.
struct CellSummary {
    std::set<XesType> types;
    bool isPlain = true; ///< Nothing is nested, and no integer would round in a double.

    CellSummary(const RawTable& table, std::size_t column) {
        for (const StringPool* texts : table.cells[column].ownTexts())
            for (std::size_t code = 1; code < texts->size(); ++code)
                add((*texts)[code]);
    }

    void add(std::string_view cell) {
        const auto type = static_cast<XesType>(cell[0]);
        types.insert(type);
        isPlain =
            isPlain && cell.back() != xesChildClose && (type != XesType::Int || cell.size() <= 16);
    }

    ColumnType columnType() const {
        switch (isPlain && types.size() == 1 ? *types.begin() : XesType::Container) {
        case XesType::String:
            return ColumnType::Text;
        case XesType::Date:
            return ColumnType::Date;
        case XesType::Int:
            return ColumnType::Integer;
        case XesType::Float:
            return ColumnType::Number;
        case XesType::Boolean:
            return ColumnType::Boolean;
        default:
            return ColumnType::Mixed;
        }
    }
};

std::optional<Value> decodeAsText(std::string_view cell, Arena& /*arena*/) {
    return Value::ofStr(parseXesCell(cell).value);
}

std::optional<Value> decodeAsDate(std::string_view cell, Arena& arena) {
    return decodeXesCell(concat(static_cast<char>(XesType::Date), cell.substr(1)), arena);
}

} // namespace

std::vector<Column> columnsOf(RawTable& table, int threads, Job& job, ImportReport& report) {
    std::vector<ColumnRule> rules;
    std::vector<bool> areDates;
    for (const std::string& name : table.names) {
        const CellSummary summary(table, rules.size());
        ColumnRule& rule = rules.emplace_back(
            ColumnRule{summary.columnType(), decodeXesCell, {}, unreadablePartOf});
        areDates.push_back(summary.types == std::set{XesType::Date});
        // The standard attributes have their standard types, whatever the file says.
        const auto is = [&](Role role) { return name == standardNameOf(role); };
        if (is(Role::Case) || is(Role::Activity) || is(Role::Resource) || is(Role::Lifecycle)) {
            rule.type = rule.type == ColumnType::Text ? rule.type : ColumnType::Mixed;
            rule.decode = decodeAsText;
            areDates.back() = false;
        } else if (is(Role::Time) && summary.types.contains(XesType::String)) {
            rule.type = summary.isPlain ? ColumnType::Date : ColumnType::Mixed;
            rule.decode = decodeAsDate;
            areDates.back() = true;
            report.note(Topic::DateFormat,
                        concat("the strings in ", cited(name), " are read as dates"));
        }
    }
    std::vector<Column> columns = table.buildColumns(rules, threads, job, report);
    for (std::size_t i = 0; i < columns.size(); ++i)
        columns[i].hasMixedDates = areDates[i] && columns[i].type == ColumnType::Mixed;
    return columns;
}

Column traceIds(const Column* names, const RawTable& traces, ImportReport& report) {
    const auto nameOf = [&](std::size_t trace) {
        return names != nullptr ? names->at(static_cast<EventIndex>(trace)).text() : "";
    };
    StringPool taken;
    std::vector<std::size_t> uses(traces.rowCount);
    for (std::size_t trace = 0; trace < traces.rowCount; ++trace)
        ++uses[taken.intern(nameOf(trace))];
    const auto needsPosition = [&](std::size_t trace) {
        return nameOf(trace).empty() || uses[taken.intern(nameOf(trace))] > 1;
    };

    Column ids{standardNameOf(Role::Case), ColumnType::Text};
    for (std::size_t trace = 0; trace < traces.rowCount; ++trace) {
        std::string id(nameOf(trace));
        while (needsPosition(trace) && taken.find(id))
            id += concat('#', trace + 1);
        ids.values.push_back(Value::ofStr(taken[taken.intern(id)]));
        ids.codes.push_back(static_cast<std::uint32_t>(trace));
    }
    ids.storage = taken.storage();
    if (const Occurrences renamed = traces.lines.where(needsPosition); renamed.count() > 0)
        report.warn(Topic::RenamedTraces,
                    compose(counted(renamed.count(), "case"),
                            " with no name or a repeated one; each got # and its position "
                            "in the file added to its id: ",
                            renamed.places()),
                    renamed.count());
    else if (names != nullptr)
        return *names;
    return ids;
}

} // namespace dltl::core
