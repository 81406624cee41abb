#include "views/event_columns.h"

#include "log/display.h"

namespace dltl::core {

EventColumns eventColumnsOf(const EventLog& log, const Result* result) {
    EventColumns columns;
    std::set<const Column*> added{nullptr};
    const auto add = [&](std::vector<const Column*>& list, const Column* column) {
        if (added.insert(column).second)
            list.push_back(column);
    };
    add(columns.leading, activityColumn(log));
    add(columns.leading, log.column(Role::Resource));
    if (result != nullptr)
        for (const Column* attribute : result->attributesRead)
            add(columns.leading, attribute);

    add(columns.others, log.column(Role::Time));
    // In XES and CSV logs the activity is an attribute as well as an atom.
    for (const Column& column : log.columns())
        if (&column != log.column(Role::Case) && &column != log.column(Role::Activity) &&
            !repeatsAnAttribute(column, log))
            add(columns.others, &column);
    add(columns.others, log.column(Role::Case));
    return columns;
}

std::vector<const Column*> columnsOfDetails(const EventLog& log, EventIndex event) {
    std::vector<const Column*> columns;
    for (const Column& column : log.columns())
        if (!repeatsAnAttribute(column, log))
            columns.push_back(&column);
    std::ranges::stable_partition(
        columns, [&](const Column* column) { return !column->at(event).is(Value::Kind::None); });
    return columns;
}

std::vector<const Column*> furtherAttributesAt(const EventLog& log, EventIndex event) {
    std::vector<const Column*> columns;
    for (const Column* column : log.attributes())
        if (column->keyAt(event) != noCell && column != log.column(Role::Case) &&
            column != log.column(Role::Activity) && column != log.column(Role::Time))
            columns.push_back(column);
    return columns;
}

} // namespace dltl::core
